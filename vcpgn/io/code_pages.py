"""Guess the code page of a game that is not UTF-8, where it is plainly no Western one."""

import re

from vcpgn.base.patterns import lazy_pattern

WESTERN = "cp1252"

# Western words have an accent here and there. Those of other scripts have little else.
_FOREIGN_WORD = lazy_pattern(rb"[\x80-\xff]{3}|[\x81-\x9f][@-~][\x81-\x9f][@-~\x80-\xfc]")
_WESTERN_RUN = lazy_pattern(rb"[\x85\x91-\x97\xa0\xab-\xbd\xd7]+")
_WORD = lazy_pattern(rb"[A-Za-z]*(?:[\x80-\xff][@-Z\\^-z]?)+[A-Za-z]*")
_LATIN_STEM = lazy_pattern(rb"[A-Za-z]{2}[\x80-\xff]|[\x80-\xff][A-Za-z]{3}")
# Letters of Central Europe that are signs in the West, such as ³ and ¿, inside a word.
_SIGN_IN_WORD = lazy_pattern(
    rb"[A-Za-z][\xb3\xb9\xbe\xbf\x9d][a-z\xe0-\xff]|[a-z]{3}\xb3|\xa3[a-z]{3}"
    # No Western word has what šť, řá, ří and a last ić would be there.
    rb"|[\x8a\x9a]\x9d|[a-z]\xf8[\xe1\xed]|[a-z\x9a\x9e\xe8]i\xe6\Z"
)
# Turkish has Ğ İ Ş ğ ı ş where Icelandic has Ð Ý Þ ð ý þ, and the two pages otherwise agree. The
# detector scores both alike, even for a sentence, so only a word's spelling can tell.
_TWO_FACED = frozenset("ÐÝÞðýþ")
_ICELANDIC = r"(?i)[áéíóúæø]|[rgf]ð|sson"
_TURKISH = r"(?i)[çü]|þ(?![aeiouyörvj])|\Aý|ðlu|ý.*ý"
_CYRILLIC = r"(?:\b[А-ЯЁЄІЇҐ]?[а-яёєіїґ]++\b|\b[А-ЯЁЄІЇҐ]++\b|[ -~«»№–—…“”„’\xa0])++"
_WIDE_SIGNS = r" -~\u2010-\u203b\u3000-\u303f\uff01-\uff5e"
# What ordinary text looks like in each, likeliest first. A few names are too little for
# statistics, so the detector only chooses among those that look right, if any do.
_LOOKS = {
    "cp1251": _CYRILLIC,
    "cp932": rf"[\u3040-\u30ff\u4e00-\u9fff{_WIDE_SIGNS}]+",
    "koi8_r": _CYRILLIC,
    "euc_kr": rf"[\uac00-\ud7a3{_WIDE_SIGNS}]+",
    "gb2312": rf"[\u4e00-\u9fff{_WIDE_SIGNS}]+",
    "euc_jp": rf"[\u3040-\u30ff\u4e00-\u9fff{_WIDE_SIGNS}]+",
    "cp950": rf"[\u4e00-\u9fff{_WIDE_SIGNS}]+",
    "cp866": _CYRILLIC,
    "cp1253": r"[\u0386-\u03ce -~]+",
    "gbk": rf"[\u4e00-\u9fff{_WIDE_SIGNS}]+",
}
_OTHERS = ["cp1255", "cp1256"]
_MOST_BYTES = 2000
# The share of a language's commonest letters that the detector must see, to be believed.
_CONVINCING = 0.3


def guess_code_page(data: bytes) -> str:
    """Or "", for text that may not be Western but fits no other for certain."""
    lines = [line for line in data.splitlines() if not line.isascii() and not _is_utf_8(line)]
    words = [word for line in lines for word in _WORD.findall(line[:_MOST_BYTES])]
    foreign = [word for word in words if _is_foreign(word)]
    if 3 * len(b"".join(foreign)) <= len(b"".join(words)):
        return "cp1250" if any(map(_SIGN_IN_WORD.search, words)) else _western(lines)
    readable = [codec for codec in [*_LOOKS, *_OTHERS] if _reads(b"\n".join(lines), codec)]
    return _likeliest(b" ".join(foreign[:100]), readable)


def _western(lines: list[bytes]) -> str:
    """Or Turkish, or "" where it may be either."""
    sample = b"\n".join(lines)
    words = [
        word
        for word in re.findall("[A-Za-zÀ-ÿ]+", sample.decode("latin-1"))
        if _TWO_FACED & set(word)
    ]
    unsure = [word for word in words if not re.search(_ICELANDIC, word)]
    if any(re.search(_TURKISH, word) for word in unsure):
        return "cp1254" if unsure == words and _reads(sample, "cp1254") else ""
    return "" if words and unsure == words else WESTERN


def _is_foreign(word: bytes) -> bool:
    if _WESTERN_RUN.fullmatch(word) and len(set(word)) < 3:
        return False
    return _FOREIGN_WORD.search(word) is not None and not _LATIN_STEM.search(word)


def _likeliest(sample: bytes, codecs: list[str]) -> str:
    plausible = [
        codec
        for codec in codecs
        if codec in _LOOKS and re.fullmatch(_LOOKS[codec], sample.decode(codec, "ignore"))
    ]
    if len(plausible) == 1 or not codecs:
        return "".join(plausible)
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, cp_isolation=plausible or codecs, preemptive_behaviour=False)
    best = max(matches, key=lambda match: match.coherence, default=None)
    if best is not None and (best.coherence >= _CONVINCING or not plausible):
        return str(best.encoding)
    return plausible[0] if plausible else ""


def _is_utf_8(line: bytes) -> bool:
    return _reads(line, "utf-8")


def _reads(data: bytes, codec: str) -> bool:
    """Edits are placed by encoding the text again, which must give as many bytes."""
    try:
        return len(data.decode(codec).encode(codec)) == len(data)
    except UnicodeError:
        return False
