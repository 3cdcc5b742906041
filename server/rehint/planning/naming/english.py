"""The little English that names need: which words are verbs, which say nothing, and plurals."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rehint.syntax.words import words_of

Words = tuple[str, ...]

QUESTIONS = frozenset("is has can should needs contains matches".split())
# These promise a value.
QUERIES = frozenset("get find compute calculate determine count choose select derive infer detect estimate".split())
# A call with one of these changes something, even if its result is used.
CHANGES = frozenset(
    """accept acquire add advance append cancel clear close commit consume decrement delete execute flush increment
    insert invoke next offer open poll pop push put read register release remove reset save send set skip start stop
    submit take update write""".split()
)
# True of any code at all.
VAGUE_VERBS = frozenset("handle process run execute perform invoke call".split())
VERBS = (QUESTIONS | QUERIES | CHANGES | VAGUE_VERBS).difference({"next"}) | frozenset(
    """abort accumulate activate adjust aggregate allocate analyze animate announce apply assemble assert assign
    attach authenticate avoid await bind broadcast build cache capture check claim clamp clean cleanup clone collect
    combine compare compile complete compose compress configure confirm connect construct convert copy create
    customize decode decompress decrypt deliver dequeue deregister describe deserialize destroy detach disable discard
    disconnect dispatch display dispose download drain draw drop dump eliminate emit enable encode encrypt enforce
    enqueue ensure enumerate escape evaluate evict exclude expand expire export extract fail fetch fill filter fire
    fix format forward free gather generate group grow hide identify import init initialize inject install instantiate
    interpolate invalidate join launch link load locate log lookup make mark match measure merge migrate move
    normalize notify obtain optimize pad paint parse persist pick populate prepare prevent print produce propagate
    prune publish purge rebuild receive recompute reconnect record recover recreate recycle redirect reduce refresh
    reject reload remember rename render reorder repair replace replay report reserve resize resolve respond restart
    restore resume retrieve retry reuse revert rewrite rollback rotate sanitize scale scan schedule search seek
    serialize setup shift show shutdown signal simplify sort split store strip subscribe substitute suppress suspend
    swap sync terminate throw toggle tokenize track transfer transform translate traverse trigger trim truncate unlink
    unpack unregister unwrap upgrade upload validate verify visit wait walk warn wrap""".split()
)
# Verbs that are as often nouns, and so may stand in an object.
_NOUNS_TOO = frozenset(
    """broadcast cache call check cleanup clone close commit connect copy count delete dispatch display download dump
    export fetch filter flush format forward free group import init insert install join link load log lookup mark match
    merge move offer open poll process read record redirect refresh release report reset retry rollback run scale scan
    schedule search set setup shift shutdown signal sort split start stop store sync track transfer transform trigger
    update upgrade upload wait write""".split()
)
PREPOSITIONS = frozenset("to for from with by in on at of as into".split())
_IN_NO_OBJECT = QUESTIONS | frozenset(
    """a about after again already also an and any are be because been before being but could did do does don done each
    else even here how if it its just may maybe might more most must no now off once only or other otherwise our out
    over own same so some still such than that the their them then there these they this those through too try under
    unless until up us use using very via was we were what when where whether which while who will without would yet you
    your""".split()
)
# Names for a variable that say nothing of what it holds.
_FILLERS = frozenset(
    "tmp temp my the this ret retval rv res sb obj val var str arr foo cur curr impl util utils helper stuff".split()
)
VAGUE_NOUNS = frozenset(
    """result value object data item element entry list map set array string builder buffer context info index count
    size length type name key id flag input output int long byte char argument parameter exception throwable class
    other target source current next new old first last all position offset instance number iterator""".split()
)
_ADJECTIVES = frozenset(
    """absent active async auto available big blank current default dirty empty equal existing external false fatal
    final first found full generic global hidden high initial inner inside internal invalid known large last left
    lenient long low lower max min missing native negative new next non normal null numeric old open optional original
    outer outside pending positive present previous primary private public raw ready remaining remote right running
    safe secure sent short simple single small special static true unique unknown upper valid written zero""".split()
)
_NOUNS_IN_DISGUISE = frozenset(
    "feed seed speed table variable runnable callable throwable reply family assembly".split()
)
_SPELT_OUT = {
    short: long
    for pair in """addr:address arg:argument attr:attribute buf:buffer buff:buffer calc:calculate cfg:config ch:char
    chr:char clazz:class cls:class cmd:command cnt:count col:column conf:config conn:connection ctor:constructor
    ctx:context desc:description dest:destination dst:destination el:element elem:element err:error evt:event
    ex:exception exec:execute expr:expression hdr:header idx:index initialise:initialize iter:iterator itr:iterator
    klass:class len:length mgr:manager msg:message pkg:package pos:position println:print printf:print prop:property
    ptr:pointer req:request resp:response rsp:response src:source stmt:statement tok:token txt:text""".split()
    for short, long in [pair.split(":")]
}
_SPELT_OUT |= {"attrs": "attributes", "props": "properties", "msgs": "messages", "cols": "columns"}
_SHORT_WORDS = PREPOSITIONS | frozenset("id io ip db ui os is up".split())
_WITH_DIGITS = re.compile(r"(?i)(utf_?(?:8|16)|base(?:32|64)|http[23]|ipv[46]|sha_?(?:1|256|512)|md5|x509|crc32|zip64)")
_IRREGULAR = {"child": "children", "index": "indexes", "vertex": "vertices", "leaf": "leaves", "person": "people"}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()} | {"indices": "index", "caches": "cache"}
_SINGULARS |= {"cookies": "cookie", "aliases": "alias", "statuses": "status", "series": "series", "alias": "alias"}


@lru_cache(maxsize=1 << 14)
def words_in(name: str) -> Words:
    """Abbreviations are spelt out. Digits and single letters go, unless the digits belong to a term."""
    if not name.isascii():  # its ASCII letters alone would be fragments
        return ()
    words: list[str] = []
    for index, part in enumerate(_WITH_DIGITS.split(re.sub(r"(?<=[A-Z]{2})s(?![a-z])", "S", name))):
        words += [part.lower().replace("_", "")] if index % 2 else words_of(part)
    return tuple(_SPELT_OUT.get(word, word) for word in words if len(word) > 1)


def as_object(words: Words) -> Words:
    """What is left of them that can follow a verb; nothing if they are no noun phrase."""
    kept = [word for word in words if word not in _FILLERS and (len(word) > 2 or word in _SHORT_WORDS)]
    if not kept or kept[-1] in PREPOSITIONS or len({singular(word) for word in kept}) < len(kept):
        return ()
    ends_with_a_verb = kept[-1] in VERBS and kept[-1] not in _NOUNS_TOO and (len(kept) < 3 or kept[-2] != "to")
    is_clause = ends_with_a_verb or kept[0] in ("not", "get", "set") or not _IN_NO_OBJECT.isdisjoint(kept)
    return () if is_clause or kept[-1] == "all" else tuple(kept)


def is_noun(word: str) -> bool:
    """As far as its form or a short list tells."""
    is_participle = word.endswith(("ed", "able", "ible", "ly", "ual", "ous")) and word not in _NOUNS_IN_DISGUISE
    return not is_participle and word not in _ADJECTIVES


def verb_and_rest(words: Words) -> tuple[str, Words]:
    """Of a method's name. The verb is empty if it has none."""
    while len(words) > 1 and words[0] in ("do", "try", "maybe", "safe", "internal"):
        words = words[1:]
    if words[:2] in (("set", "up"), ("look", "up"), ("clean", "up"), ("shut", "down")):
        return words[0] + words[1], words[2:]
    return (words[0], words[1:]) if words and words[0] in VERBS else ("", words)


def as_verb(word: str) -> str:
    """`check` for checks, checking and checked. Empty for a word that is no verb."""
    return next((form for form in _plain_forms(word) if form in VERBS and form not in QUESTIONS), "")


def _plain_forms(word: str) -> Iterator[str]:
    yield from (word, word.removesuffix("s"), singular(word))
    if word.endswith("ing"):
        yield from (word[:-3], word[:-3] + "e", word[:-4])


@lru_cache(maxsize=1 << 14)
def singular(word: str) -> str:
    if word in _SINGULARS or not word.endswith("s") or word.endswith(("ss", "us", "is")) or len(word) < 3:
        return _SINGULARS.get(word, word)
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def plural(word: str) -> str:
    if word in _IRREGULAR or singular(word) != word:
        return _IRREGULAR.get(word, word)
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
