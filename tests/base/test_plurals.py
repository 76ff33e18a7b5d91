"""A catalogue's own Plural-Forms decides which form a count takes."""

import os
import subprocess
import sys

import pytest

from oddice.base import catalogues, po
from oddice.base.errors import InvalidInput
from oddice.base.language import speaking
from oddice.base.messages import local, trn

ARABIC = "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"
MILLIONS = "nplurals=3; plural=n<2 ? 0 : n%1000000==0 ? 1 : 2;"


def written(folder, code, rule, forms):
    header = f'msgid ""\nmsgstr ""\n"Language: {code}\\n"\n"Plural-Forms: {rule}\\n"\n\n'
    strings = "".join(f'msgstr[{at}] "{form}"\n' for at, form in enumerate(forms))
    file = folder / "own.po"
    file.write_text(f'{header}msgid "{{n}} roll"\nmsgid_plural "{{n}} rolls"\n{strings}', "utf-8")
    return file


def said(language, counts):
    with speaking(language):
        return "".join(local(trn("{n} roll", "{n} rolls", n)) for n in counts)


@pytest.mark.parametrize(
    ("code", "rule", "forms", "counts", "expected"),
    [
        ("de", "nplurals=2; plural=(n > 1);", "ab", (0, 1, 2), "aab"),
        ("de", "nplurals=1; plural=0;", "a", (0, 1, 2), "aaa"),
        ("de", "nplurals = 2 ; plural = n == 1", "ab", (0, 1, 2), "aba"),
        ("qq", f"nplurals=6; plural={ARABIC};", "abcdef", (0, 1, 2, 3, 11, 100, 7703), "abcdefd"),
        ("it", 'nplurals=3; plural=n==1 ? 0 : "\n"n==2 ? 1 : 2;', "abc", (1, 2, 3), "abc"),
        ("fr", MILLIONS, "abc", (1, 100, 1000, 2_000_000), "accb"),
        ("fr", MILLIONS, ["a", "", "c"], (1, 2_000_000), "ac"),
        ("de", "nplurals=3; plural=n==1 ? 0 : n<1000 ? 1 : 2;", ["a", "b", ""], (1, 7776), "ab"),
    ],
)
def test_the_files_own_rule_picks_the_form(tmp_path, code, rule, forms, counts, expected):
    language, faults = po.read(written(tmp_path, code, rule, forms))
    assert (said(language, counts), faults) == (expected, [])


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("nplurals=INTEGER; plural=EXPRESSION;", "must read like"),
        ("nplurals=3;", "must read like"),
        ("nplurals=0; plural=0;", "must read like"),
        ("nplurals=2; plural=(n != ;", "is not a formula"),
        ("nplurals=2; plural=len(n);", "is not a formula"),
        ("nplurals=2; plural=1/(n-500);", "divide only by"),
        ("nplurals=2; plural=n%0;", "divide only by"),
        ("nplurals=2; plural=n;", r"gives 2 the form \[2\], but its last form is \[1\]"),
    ],
)
def test_a_bad_rule_is_refused_by_cause(tmp_path, rule, cause):
    with pytest.raises(InvalidInput, match=f"own.po.*Plural-Forms.*{cause}"):
        po.read(written(tmp_path, "de", rule, "ab"))


def test_a_worker_or_a_kernel_follows_the_same_rule(tmp_path):
    file = written(tmp_path, "de", "nplurals=3; plural=n%3;", "abc")
    program = (
        "import oddice; from oddice.base.messages import local, trn; oddice.set_language('de');"
        "print(*(local(trn('{n} roll', '{n} rolls', n)) for n in (3, 1, 1001)))"
    )
    env = os.environ | {catalogues.ADDED: str(file)}
    assert subprocess.check_output([sys.executable, "-c", program], env=env).split() == [
        b"a",
        b"b",
        b"c",
    ]
