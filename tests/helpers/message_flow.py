"""Follows messages through the source without running it, to where one would become plain English.

Each variable, parameter, attribute and result has the set of things that it may ever hold. The
source is read again until no set grows. Objects are known by the classes in their annotations.
"""

import ast
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
MAKE_WORDS = {"tr", "trn", "trc", "known", "Redrawn"}
# These hold no words but those that they are given, though each language spells them its own way.
MAKE_SIGNS = {"figures", "listed", "joined", "sentences", "changed", "plain"}
STR_METHODS = {"format", "format_map", "upper", "lower", "capitalize", "title", "replace"}
TO_THE_TERMINAL = {"print", "warn"}
COLLECT = {"list", "tuple", "set", "frozenset", "sorted", "reversed", "filter", "chain", "iter"}
PICK = {"next", "min", "max", "choice"}
# A `Draw` hands back what this call gave it, and not what any other did.
DRAW_ONE, DRAW_MANY = {"one_of"}, {"some", "shuffled"}
OUR_ERRORS = re.compile("Oddice|Invalid|Illegal|Refused")
NO_TEXT = {"int", "float", "bool", "Fraction", "Literal"}
# What may be anything carries everything for everyone, such as a click's values or a request.
ANYTHING = re.compile(r"Any(?!, str)")
BASES, HEIRS = "its bases", "its heirs"
DEEPEST = 4


class Said(NamedTuple):
    has_words: bool
    inside: tuple = ()
    """The containers around it, outermost first: "item", "key", "value", or a place in a tuple."""


class Instance(NamedTuple):
    of: ast.ClassDef


def put(place, things):
    """Only a message's place is tracked. A list of objects is taken for the objects."""
    return {
        Said(one.has_words, (place, *one.inside)[:DEEPEST]) if type(one) is Said else one
        for one in things
    }


def take(things, *places):
    """`int` among the places stands for any place in a tuple."""
    return {one for one in things if type(one) is not Said} | {
        Said(one.has_words, one.inside[1:])
        for one in only(Said, things)
        if one.inside and (one.inside[0] in places or type(one.inside[0]) in places)
    }


def items(things):
    return take(things, "item", "key", int)


def only(kind, things):
    return {one for one in things if isinstance(one, kind)}


def union(sets):
    return set().union(*sets)


class Flow(ast.NodeVisitor):
    """A visit to an expression gives the things that it may be."""

    def __init__(self, sources):
        self.trees = {name: ast.parse(source) for name, source in sources.items()}
        self.held = {}
        """By scope and name. A scope is a module's name, or a node."""
        self.wordless = set()
        """The places whose annotations keep messages out."""
        self.objects = set()
        """The results that are annotated as one of our classes, and so are no function or class."""
        self.readers, self.unread = defaultdict(set), set(sources)
        self.losses = set()
        while self.unread:
            for path in sorted(self.unread):
                self.unread.remove(path)
                self.path, self.scopes, self.is_raising = path, [module_of(path)], False
                self.visit(self.trees[path])

    def get(self, scope, name):
        self.readers[scope, name].add(self.path)
        return self.held.get((scope, name), set())

    def hold(self, scope, name, things):
        if (scope, name) in self.wordless:
            things = things - only(Said, things)
        if (scope, name) in self.objects:
            things = only(Said | Instance, things)
        if (scope, name) not in self.held:
            self.unread.add(self.path)  # What came before may have taken the name for another's.
        if not things <= (held := self.held.setdefault((scope, name), set())):
            held |= things
            self.unread |= self.readers[scope, name]

    def declare(self, scope, name, annotation):
        parts = list(ast.walk(annotation)) if annotation else []
        names = {part.id for part in only(ast.Name, parts)}
        if parts and (names <= NO_TEXT or ANYTHING.search(ast.unparse(annotation))):
            self.wordless.add((scope, name))
        named = self.each(only(ast.Name | ast.Attribute, parts))
        if name == "return" and isinstance(annotation, ast.Name) and only(ast.ClassDef, named):
            self.objects.add((scope, name))
        self.hold(scope, name, {*map(Instance, only(ast.ClassDef, named)), *only(Instance, named)})

    def visit(self, node):
        return super().visit(node) or set()

    def each(self, nodes):
        return union(self.visit(node) for node in nodes if node)

    # Where a message is lost

    def lose(self, node, things, is_english=False):
        """A sentence that is written in English alone may quote, list and give figures."""
        is_english = is_english or self.is_raising
        bare = (one for one in only(Said, things) if one.inside in ((), ("error",)))
        if any(one.has_words or not is_english for one in bare):
            self.losses.add((self.path, node.lineno, ast.unparse(node)))

    def visit_Raise(self, node):
        self.is_raising = True
        self.generic_visit(node)
        self.is_raising = False

    def visit_JoinedStr(self, node):
        own = " ".join(part.value for part in only(ast.Constant, node.values))
        for part in only(ast.FormattedValue, node.values):
            things = self.visit(part.value)
            if part.conversion == -1:
                self.lose(part.value, things, bool(re.search(r"\b[a-z]+ +[a-z]+\b", own)))

    def visit_BinOp(self, node):
        left, right = self.visit(node.left), self.visit(node.right)
        if isinstance(node.op, ast.Add):
            self.lose(node, left | right)
        elif isinstance(node.op, ast.Mod):
            self.lose(node, left | right | take(right, "value", int))
        return {one for one in left | right if type(one) is not Said or one.inside}

    def visit_AugAssign(self, node):
        both = ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
        self.assign(node.target, self.visit(both))

    # Names and attributes

    def scope_of(self, name):
        *outer, own = self.scopes
        seen = [own, *(scope for scope in outer[::-1] if not isinstance(scope, ast.ClassDef))]
        return next((scope for scope in seen if (scope, name) in self.held), self.scopes[0])

    def visit_Name(self, node):
        return self.get(self.scope_of(node.id), node.id)

    def family(self, class_, links):
        """Bases come as they are written: a set's order would change the findings at random."""
        written = " ".join(getattr(getattr(one, "value", one), "id", "") for one in class_.bases)
        nearest = sorted(self.get(class_, links), key=lambda c: (written.find(c.name), c.lineno))
        return [class_, *(far for near in nearest for far in self.family(near, links))]

    def members(self, owners, name):
        classes = {one.of for one in only(Instance, owners)} | only(ast.ClassDef, owners)
        kin = (self.family(one, BASES) + self.family(one, HEIRS) for one in classes)
        found = union(self.get(scope, name) for scope in union(kin) | only(str, owners))
        getters = {one for one in only(ast.FunctionDef, found) if is_marked(one, "property")}
        return found - getters | union(self.get(one, "return") for one in getters)

    def visit_Attribute(self, node):
        return self.members(self.visit(node.value), node.attr)

    def assign(self, target, things):
        match target:
            case ast.Name(name):
                self.hold(self.scopes[-1], name, things)
            case ast.Attribute(owner, name):
                for instance in only(Instance, self.visit(owner)):
                    self.hold(instance.of, name, things)
            case ast.Subscript(owner, key):
                self.add_to(owner, put("value", things) | put("key", self.visit(key)))
            case ast.Tuple(parts) | ast.List(parts):
                for place, part in enumerate(parts):
                    self.assign(part, take(things, place, "item", "key"))
            case ast.Starred(rest):
                self.assign(rest, put("item", things))

    def add_to(self, container, things):
        if isinstance(container, ast.Name):
            self.hold(self.scope_of(container.id), container.id, things)
        else:
            self.assign(container, things)

    def visit_Assign(self, node):
        for target in node.targets:
            self.assign(target, self.visit(node.value))

    def visit_AnnAssign(self, node):
        if isinstance(node.target, ast.Name):
            self.declare(self.scopes[-1], node.target.id, node.annotation)
        for instance in only(Instance, self.each([getattr(node.target, "value", None)])):
            self.declare(instance.of, node.target.attr, node.annotation)
        self.assign(node.target, self.each([node.value]))

    def visit_NamedExpr(self, node):
        self.assign(node.target, things := self.visit(node.value))
        return things

    def visit_For(self, node):
        self.assign(node.target, items(self.visit(node.iter)))
        self.generic_visit(node)

    def visit_ExceptHandler(self, node):
        if node.name and OUR_ERRORS.search(ast.unparse(node.type)):
            self.hold(self.scopes[-1], node.name, {Said(True, ("error",))})
        self.generic_visit(node)

    def visit_ImportFrom(self, node):
        package = module_of(self.path.rpartition("/")[0]).split(".")
        above = package[: len(package) + 1 - node.level] if node.level else []
        module = ".".join(filter(None, [*above, node.module]))
        for alias in node.names:
            found = self.get(module, alias.name)
            self.hold(self.scopes[-1], alias.asname or alias.name, found)

    def visit_Module(self, node):
        package, _, name = self.scopes[0].rpartition(".")
        self.hold(package, name, {self.scopes[0]})
        self.generic_visit(node)

    # Containers and choices

    def visit_List(self, node):
        return put("item", self.each(node.elts))

    visit_Set = visit_List

    def visit_Tuple(self, node):
        if only(ast.Starred, node.elts):
            return self.visit_List(node)
        return union(put(place, self.visit(part)) for place, part in enumerate(node.elts))

    def visit_Starred(self, node):
        return items(self.visit(node.value))

    def visit_Dict(self, node):
        return union(
            put("key", self.visit(key)) | put("value", self.visit(value))
            if key
            else self.visit(value)
            for key, value in zip(node.keys, node.values, strict=True)
        )

    def visit_ListComp(self, node):
        self.scopes.append(node)
        for loop in node.generators:
            self.assign(loop.target, items(self.visit(loop.iter)))
            self.each(loop.ifs)
        is_dict = isinstance(node, ast.DictComp)
        things = self.visit(ast.Dict([node.key], [node.value]) if is_dict else ast.List([node.elt]))
        self.scopes.pop()
        return things

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Subscript(self, node):
        things, _ = self.visit(node.value), self.visit(node.slice)
        if isinstance(node.slice, ast.Slice):
            return put("item", items(things))
        place = node.slice.value if isinstance(node.slice, ast.Constant) else int
        return take(things, "item", "value", place)

    def visit_IfExp(self, node):
        self.visit(node.test)
        return self.each([node.body, node.orelse])

    def visit_BoolOp(self, node):
        things = [self.visit(one) for one in node.values]
        return union(things) if isinstance(node.op, ast.Or) else things[-1]

    def visit_Await(self, node):
        return self.visit(node.value)

    # Functions and classes

    def visit_ClassDef(self, node):
        self.hold(self.scopes[-1], node.name, {node})
        for base in only(ast.ClassDef, self.each(getattr(b, "value", b) for b in node.bases)):
            self.hold(node, BASES, {base})
            self.hold(base, HEIRS, {node})
        self.scopes.append(node)
        self.each(node.body)
        self.scopes.pop()

    def visit_FunctionDef(self, node):
        given, owner = node.args, self.scopes[-1]
        for parameter in only(ast.arg, ast.iter_child_nodes(given)):
            self.declare(node, parameter.arg, parameter.annotation)
        parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs]
        defaults = [*given.defaults, *given.kw_defaults]
        for parameter, default in zip(parameters[::-1], defaults[::-1], strict=False):
            self.hold(node, parameter.arg, self.each([default]))
        if isinstance(owner, ast.ClassDef):
            self.hold(node, "self", {Instance(owner)})
            self.hold(node, "cls", {owner})
        self.scopes.append(node)
        if isinstance(node, ast.Lambda):
            self.gives(self.visit(node.body))
        elif node.name != "__repr__":
            self.hold(owner, node.name, {node})
            self.declare(node, "return", node.returns)
            self.each(node.body)
        self.scopes.pop()
        return {node}

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def gives(self, things):
        self.hold(self.scopes[-1], "return", things)

    def visit_Return(self, node):
        self.gives(self.each([node.value]))

    def visit_Yield(self, node):
        self.gives(put("item", self.each([node.value])))

    visit_YieldFrom = visit_Return

    def visit_Call(self, node):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if name in TO_THE_TERMINAL:
            return set()
        given = [self.visit(one) for one in node.args]
        named = {word.arg: self.visit(word.value) for word in node.keywords}
        if isinstance(node.func, ast.Attribute):
            owners = self.visit(node.func.value)
            if name in DRAW_ONE | DRAW_MANY:
                drawn = items(union(given[-1:]))
                return drawn if name in DRAW_ONE else put("item", drawn)
            if not (callees := self.members(owners, name)):
                return self.method(node, owners, name, union([*given, *named.values()]))
        elif name in MAKE_WORDS:
            return {Said(True)}
        elif name == "local":
            return set()
        elif name == "quote":
            return {Said(False)}
        elif name in MAKE_SIGNS:
            return {Said(False), *(Said(one.has_words) for one in only(Said, union(given)))}
        elif not (callees := self.visit(node.func)):
            return self.built_in(node, name, given, named)
        if only(ast.Starred, node.args[-1:]):
            given += given[-1:] * DEEPEST
        return self.call(callees, given, named)

    def call(self, callees, given, named):
        results = only(Instance, callees)
        for class_ in only(ast.ClassDef, callees):
            results.add(Instance(class_))
            line = self.family(class_, BASES)
            if start := next(filter(None, (self.get(c, "__init__") for c in line)), None):
                self.call(start, given, named)
            else:
                fields = (f for c in line[::-1] for f in c.body if isinstance(f, ast.AnnAssign))
                self.bind(class_, dict.fromkeys(f.target.id for f in fields), given, named)
        for function in only(FUNCTIONS, callees):
            names = [one.arg for one in function.args.posonlyargs + function.args.args]
            names = [name for name in names if name not in ("self", "cls")]
            self.bind(function, names, given, named)
            rest = function.args.vararg
            if rest and getattr(rest.annotation, "id", "") != "object":
                self.bind(function, [rest.arg], [put("item", union(given[len(names) :]))], {})
            results |= self.get(function, "return")
        return results

    def bind(self, scope, names, given, named):
        for name, things in [*zip(names, given, strict=False), *named.items()]:
            self.hold(scope, name, things - only(Instance, things))

    def built_in(self, node, name, given, named):
        """What Python's own functions hand on. To call `str` on a message is to mean English."""
        first, *rest = given or [set()]
        match name:
            case "str":
                return only(Said, take(first, "error"))
            case "format":
                self.lose(node, first)
            case "super":
                return self.visit(ast.Name("self"))
            case "dict":
                pairs = take(first, "item")
                made = put("key", take(pairs, 0)) | put("value", take(pairs, 1))
                return made | {one for one in only(Said, first) if "item" not in one.inside[:1]}
            case "zip":
                return put("item", union(put(at, items(one)) for at, one in enumerate(given)))
            case "enumerate":
                return put("item", put(1, items(first)))
            case "map":
                return put("item", self.call(first, [items(one) for one in rest], {}))
            case "partial":
                self.call(first, rest, named)
                return first
            case "replace":
                for instance in only(Instance, first):
                    self.bind(instance.of, [], [], named)
                return first
        if name in COLLECT:
            return put("item", items(union(given)))
        return items(first) | union(rest) if name in PICK else set()

    def method(self, node, owners, name, given):
        """Those of strings, lists and dicts."""
        if name == "join":
            self.lose(node, owners | items(given))
        elif name in STR_METHODS:
            self.lose(node, owners | given if "format" in name else owners)
        elif name in ("append", "add", "insert"):
            self.add_to(node.func.value, put("item", given))
        elif name in ("extend", "update"):
            self.add_to(node.func.value, given)
        elif name in ("get", "pop", "setdefault"):
            return take(owners, "value", "item") | self.each(node.args[1:])
        elif name == "values":
            return put("item", take(owners, "value"))
        elif name == "items":
            return put("item", put(0, take(owners, "key")) | put(1, take(owners, "value")))
        return items(given) if name in PICK else set()


def module_of(path):
    name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    return f"oddice.{name}" if name.startswith("widgets") else name


@cache
def is_marked(function, decorator):
    return any(decorator in getattr(one, "id", "") for one in function.decorator_list)
