"""What a heading hints at, in English, French, Spanish or German. The values have the last word."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from oddice.sheets.values import is_data


class Hint(Enum):
    NONE = auto()
    SETTING = auto()
    DERIVED = auto()
    GUESS = auto()
    FIRST_NAME = auto()
    SURNAME = auto()
    NAME = auto()
    DIE = auto()
    NUMBERED = auto()
    COUNT = auto()
    TOTAL = auto()
    MINE = auto()
    GROUP = auto()
    DETAIL = auto()
    INDEX = auto()
    FACE = auto()
    RESULT = auto()
    SCORE = auto()
    DICE = auto()
    ROLL = auto()


KEYS = (Hint.RESULT, Hint.SCORE, Hint.FACE)
_DIE = "die|dice|d|de|dado|wurfel|w"
_ROLL = (
    "rolls?|throws?|tr(y|ies)|trials?|turns?|go|goes|attempts?|rounds?|lancers?|essais?|tirages?"
    "|tiradas?|lanzamientos?|intentos?|wurfe?|versuche?|runden?"
)
_RESULT = "results?|resultats?|resultados?|ergebnis(se)?"
_ORDINAL = (
    "first|second|third|fourth|fifth|[1-5](st|nd|rd|th)|one|two|three|four|five|[a-e]"
    "|red|blue|green|white|black|yellow"
    "|premier|(deux|trois|quatr|cinqu)ieme|[1-5] (er|e|eme|o|a)|rouge|bleu|vert|blanc|noir|jaune"
    "|(primer|tercer)[oa]?|(segund|cuart|quint)[oa]|rojo|azul|verde|blanco|negro|amarillo"
)
_TOTAL = "(sub ?)?totals?|totale?s|totaux|gesamt\\w*|insgesamt|altogether|zusammen"
_SUM = "sums?|somme|suma|summe"
_MEAN = "mean|average|avg|moyenne|promedio|mittelwert|durchschnitt|median[ae]?"
_STATISTIC = (
    r"mode|modal\w*|moda|modus|media|mittel|range|etendue|rango|spannweite|m(ax|in)im(um|o)"
    r"|highest|lowest|largest|smallest|most (common|frequent)|st(andar)?d? ?dev\w*|sd|std"
    r"|varian(ce|za?)|ecart type|standardabweichung|desviacion.*|chi.*square.*|p value|iqr"
    r"|(lower|upper) quartile|[ck]hi (deux|2|cuadrado)|valeur p|valor p"
)
_MISSING = "missing|absentes|manquantes|ausentes|faltan"
_EXAMPLE = "example|exemple|ejemplo|beispiel"
_GROUP = (
    "class|classe|clase|klasse|groups?|groupe|grupo|gruppe|table|tisch|mesa|team|equipe|equipo"
    "|pair|set|form|period|section"
)


def _has(pattern: str) -> str:
    return rf".*\b({pattern})\b.*"


# The first that matches wins.
_PATTERNS = {
    Hint.SETTING: "number of dice|sides|weights|poids|pesos",
    Hint.GUESS: _has(
        r"guess\w*|predic\w*|estim\w*|previsi\w*|pronosti\w*|schatzung|tipp|vermut\w+"
        "|target|objectif|objetivo|ziel"
    ),
    Hint.DERIVED: _has(
        rf"{_MEAN}|relativ\w*|rel|cumul\w*|cum|acumul\w*|kumul\w*|running|percent\w*|pourcent\w*"
        r"|porcent\w*|prozent\w*|anteil|share|proportion|expected|attendus?|esperad\w+|erwart\w+"
        r"|th?eori\w+|theoret\w+|probab\w+|chances?|wahrscheinlich\w+|ways|gap|diff?eren\w+"
        "|ecarts?|facons|maneras"
    )
    + rf"|(?!.*\b({_RESULT}|{_SUM}|total)\b){_has(f'{_MISSING}|seen|visibles|vues|vistas')}"
    + rf"|({_STATISTIC})( ({_RESULT}|score))?|f ?x|x ?f|cf|o e( 2 e)?|check"
    + "|their sum|leur somme|su suma",
    Hint.FIRST_NAME: "(student )?((first|given|fore|christian) ?name|prenom|vorname)",
    Hint.SURNAME: "(student )?((last|family|sur) ?name|nom de famille|nachname|familienname"
    "|apellidos?)",
    Hint.DIE: rf"(.* )?({_DIE}) (no |n )?\d\d?\b\D*(1 6)?"
    rf"|({_ORDINAL}) (die|de|dado)|(die|dice|de|dado) ({_ORDINAL})",
    Hint.NUMBERED: rf"(({_ROLL}|{_RESULT}|score|r|t) (no |n )?)?\d+"
    rf"|({_ORDINAL}|\d+(st|nd|rd|th)?) ({_ROLL}|{_RESULT})",
    Hint.COUNT: _has(
        r"counts?|freq\w*|frecuencias?|observed|observee?s?|observad\w+|beobachtet|tally|tallies"
        r"|effectifs?|\w*haufigkeit|anzahl|strichliste|recuento|conteo|veces|fois|cantidad"
        r"|occurrences?|how (many|often)|wie oft|times|comptage|combien|cuant[oa]s"
    )
    + rf"|[fnh]|fi|ni|(number|no|nombre|nb|numero) (of|de) ({_ROLL}|{_RESULT}|\d+ s)"
    + "|(nombre|nb|numero) de (des|dados)",
    Hint.RESULT: _has(_RESULT)
    + "|inverted( sum| total)?|(sum|total) of (the )?missing.*"
    + rf"|(somme|suma|total) des? {_has(_MISSING)}",
    Hint.TOTAL: _has(_TOTAL)
    + rf"|{_SUM}|all|overall|everyone|whole class|combined|tous|alle|todos"
    + "|toute la classe|toda la clase",
    Hint.MINE: "mine|me|my rolls|moi|mes lancers|yo|mis tiradas|ich",
    Hint.NAME: r"((student|pupil|player) ?(s )?)?(nick)?names?|students?|pupils?|players?|who"
    r"|learner|child|eleves?|noms?|joueur|nombres?|alumn[oa]s?( a)?|estudiantes?|jugador"
    r"|pseudos?|apodos?|schuler( ?in)?|spieler"
    r"|(?!.*\b(teacher|file|class|school|user|group|team)\b)"
    + _has("name|nom|prenom|tu nombre|nombre del?|nombre y"),
    Hint.INDEX: rf"no|nr|num|id|index|row|ligne|fila|zeile|({_ROLL}) (no|nr|n|number|id|num)"
    rf"|(no|n|nr|numero) (du |de )?({_ROLL})",
    Hint.GROUP: rf"({_GROUP})( \w{{1,3}}){{0,2}}",
    Hint.DETAIL: _has(
        "id|age|edad|alter|year|grade|seat|room|date|datum|fecha|time|timestamp|horodateur|heure"
        "|hora|zeit\\w*|marca temporal|e ?mail|teacher|school|lesson|comments?|notes?|remarks?"
        "|annee|curso|professeur|profesora?|docente|lecon|leccion|commentaires?|comentarios?"
        "|remarques?|observaciones|salle|sala"
        "|(student|pupil|candidate|register) (no|number)"
    ),
    Hint.FACE: r"(die |dice )?(face|side|cara)( value| shown| of (the )?die| du de| del dado)?"
    r"|augen(zahl)?|pips|spots|die|de|dado|caras|(number|score|value) on (the )?(die|dice)",
    Hint.SCORE: r"(inverted |your )?(scores?|outcomes?|values?)( x)?|x|valeurs?|issue|valor(es)?"
    r"|puntuacion|wert|punkte|punktzahl",
    Hint.DICE: _has("dice|faces|des|dados|wurfel"),
    Hint.ROLL: _has(_ROLL + "|rolled"),
}
_BEFORE = (
    "(number|no|nombre|numero) (of|de)|how many|anzahl|face|side|cara|augenzahl"
    "|(times )?(rolled|got|threw|landed on)( a)?"
)
_NUMBER_WORDS = (
    "ones?|un|unos?|eins(en|er)?",
    "twos?|deux|dos(es)?|zwei(en|er)?",
    "threes?|trois|tres(es)?|drei(en|er)?",
    "fours?|quatre|cuatros?|vier(en|er)?",
    "fives?|cinq|cincos?|funf(en|er)?",
    "six(es)?|seis(es)?|sechs(en|er)?",
)
FACES = [
    re.compile(rf"(({_BEFORE}) )?({names}|{face} (s|er))( rolled)?|({_BEFORE}) {face}")
    for face, names in enumerate(_NUMBER_WORDS, 1)
]
_SIDED = re.compile(
    r"(?:.* )?(?:[dw] (4|6|8|10|12|20|100)|(\d\d?) (?:sided|seitig\w*)"
    r"|(?:a|de) (\d\d?) (?:faces|caras))(?: .*)?"
)
_HINTS = {hint: re.compile(pattern) for hint, pattern in _PATTERNS.items()}
_SUMMARY = re.compile(
    _has(f"{_TOTAL}|{_MEAN}")
    + rf"|((grand|class) )?({_SUM}|{_STATISTIC})( ({_ROLL}|{_RESULT}|score|value))?"
    + r"|count|check|n|anzahl|effectif|(number|no|nombre|numero) (of|de) \w+"
    + rf"|(max|min) ({_RESULT}|score)"
)


@lru_cache(maxsize=4096)
def words(cell: str) -> str:
    """In lower case, without accents or punctuation."""
    plain = unicodedata.normalize("NFKD", cell[:200].replace("%", " percent ")).casefold()
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W\d_]+|\d+(?:st|nd|rd|th)?", plain))


@lru_cache(maxsize=4096)
def hint(heading: str) -> Hint:
    if heading == "#":
        return Hint.INDEX
    if sides_named(heading) and not re.fullmatch(r"[dw] \d\d?", words(heading)):
        return Hint.DIE
    plain = words(heading)
    return next((hint for hint, pattern in _HINTS.items() if pattern.fullmatch(plain)), Hint.NONE)


def stem(heading: str) -> str:
    """What "Table 1" and "Table 2", or "Group A" and "Group B", share."""
    return re.sub(r"\d+|\b[a-z]\b", "#", words(heading))


@lru_cache(maxsize=4096)
def is_summary(label: str) -> bool:
    """Total, Mean and the like, at the start of a row."""
    return label == "Σ" or bool(_SUMMARY.fullmatch(words(label)))


def is_example(label: str) -> bool:
    return bool(re.fullmatch(_has(_EXAMPLE) + "|e ?g( .*)?|z b( .*)?|sample", words(label)))


def result_named(label: str) -> str:
    """The 3 of "Result 3", or nothing."""
    found = re.fullmatch(rf"(?:{_RESULT}|scored?|outcome|box)(?: of)? (?P<n>\d\d?)", words(label))
    return found["n"] if found else ""


def labelled_value(label: str) -> str:
    """The 3 of "Result 3", "Threes" or "Got a 3", or nothing."""
    faces = (str(n) for n, face in enumerate(FACES, 1) if face.fullmatch(words(label)))
    return "" if is_data(label) else result_named(label) or next(faces, "")


def sides_named(heading: str) -> int:
    """The 20 of "d20" or "20-sided die", or 0."""
    found = _SIDED.fullmatch(words(heading))
    return max(2, int("".join(found.groups("")))) if found else 0


def may_be_a_name(heading: str) -> bool:
    return (hint(heading) is Hint.NONE or is_extreme(heading)) and not is_data(heading)


def is_extreme(label: str) -> bool:
    """Max and Min are also people's names."""
    return words(label) in ("max", "min")
