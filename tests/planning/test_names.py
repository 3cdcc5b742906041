import re

import pytest

from every_edit import opened
from rehint.planning.condition_names import names_for_condition
from rehint.planning.naming import names_for_statements
from rehint.planning.naming.comments import described_by
from rehint.planning.naming.english import plural, singular, words_in
from rehint.planning.ranges import RangeFinder
from rehint.refactorings.boundary import boundary_of
from rehint.refactorings.method_names import is_safe_to_propose
from rehint.refactorings.selection import select_span
from rehint.syntax.words import words_of
from samples import CART


def marked(members):
    """The file, and the span between « and »."""
    text = f"class Shop {{\n{members}\n}}"
    return opened(text.replace("«", "").replace("»", "")), text.index("«"), text.index("»") - 1


def naming(members, avoided=()):
    file, start, end = marked(members)
    statements = select_span(file.tree, start, end).statements
    return names_for_statements(file, boundary_of(file.flow_around(statements[0]), statements), avoided)


@pytest.mark.parametrize(
    ("members", "name"),
    [
        ("void m() {\n// Load the price list\n«read(a);\nread(b);\nread(c);»\n\nend(); }", "loadPriceList"),
        ("int m() { «int tax = 0;\nif (a) tax++;\nif (b) tax--;»\nreturn tax; }", "computeTax"),
        ("void m(Order order) { «if (order == null) {\nthrow new Missing();\n}»\nend(); }", "(check|validate)Order"),
        (
            "void m() { «User owner = null;\nfor (User u : users) {\nif (u.owns(it)) { owner = u; break; }\n}»\nuse(owner); }",
            "findOwner",
        ),
        (
            "void m() { «Map<String, String> headers = new HashMap<>();\nheaders.put(A, a);\nheaders.put(B, b);»\nsend(headers); }",
            "(build|create)Headers",
        ),
        (
            "void m(String text) { «int timeout = 0;\nif (text != null)\ntimeout = Integer.parseInt(text);»\nuse(timeout); }",
            "parseTimeout",
        ),
        (
            "void m() { for (Socket socket : sockets) {\n«socket.flush();\nif (socket.isOpen())\nsocket.close();»\n} }",
            "closeSocket",
        ),
        (
            "void m() { «for (Socket socket : sockets) {\nif (socket.isOpen())\nsocket.close();\n}»\nend(); }",
            "closeSockets",
        ),
        (
            "void parse() { switch (token) { case START_ARRAY:\n«depth++;\nstack.push(x);\nnext();»\nbreak; } }",
            "parseStartArray",
        ),
        (
            "void run() { switch (state) { case ENQUEUE:\n«depth++;\nstack.push(x);\nnext();»\nbreak; } }",
            "handleEnqueue",
        ),
        (
            "void send() { if (id == R.id.retry) {\n«depth++;\nstack.push(x);\nnext();»\n} }",
            "handleRetry",
        ),
        (
            "void parse() { if (c == ',') {\n«depth++;\nstack.push(x);\nnext();»\n} }",
            "parseComma",
        ),
        (
            "void read() { if (CONTENT_TYPE.contentEqualsIgnoreCase(s)) {\n«depth++;\nstack.push(x);\nnext();»\n} }",
            "readContentType",
        ),
        (
            "void realize(Object o) { if (o instanceof Basket) {\n«depth++;\nrealize(x);\nnext();»\n} }",
            "realizeBasket",
        ),
        (
            "void m() { «playButton.setOnClickListener(v -> {\nqueue.clear();\nqueue.add(v);\n});»\nend(); }",
            "setupPlayButtonClickListener",
        ),
        (
            "void upload() { try { a(); } finally {\n«link.drop();\nfile.delete();\nalarm();»\n} }",
            "cleanUpAfterUpload",
        ),
        (
            "Page m() {\n// Load the price list\n«if (!read(a)) return null;\nread(b);»\n\nreturn end(); }",
            "loadPriceList",
        ),
        (
            "void on(Event e) { if (e instanceof Timeout) {\n«retries++;\ntimer.cancel();\nqueue.add(e);»\n} }",
            "handleTimeout",
        ),
        (
            "void m() { try { a(); } catch (SocketException e) {\n«failures++;\nlink.drop();\nalarm(e);»\n} }",
            "handleSocketException",
        ),
        ("void m() { «boolean retry = false;\nif (a > b)\nretry = c;»\nuse(retry); }", "shouldRetry"),
        (
            "int m(int total) { for (Coupon coupon : coupons) {\n«if (coupon.isValid())\ntotal -= coupon.amount();\nelse total++;»\n}\nreturn total; }",
            "applyCoupon",
        ),
        (
            "void m() { for (Order order : orders) {\n«if (order.isPaid()) continue;\nif (order.isOld()) continue;»\nbill(order);\n} }",
            "shouldSkipOrder",
        ),
        (
            "boolean m() {\n// Write the header\n«if (!out.write(a)) return false;\nout.write(b);»\n\nreturn end(); }",
            "writeHeader",
        ),
        (
            "void m() {\n// Send the cached page\n«if (cached) {\nout.send(page);\nreturn;\n}»\n\nrender(); }",
            "trySendCachedPage",
        ),
    ],
)
def test_a_name_says_what_the_statements_do(members, name):
    assert re.fullmatch(name, naming(members).names[0])


@pytest.mark.parametrize(("habit", "name"), [("calculateFee", "calculateTax"), ("computeFee", "computeTax")])
def test_a_name_follows_the_habits_of_its_class(habit, name):
    members = f"int {habit}() {{ return 1; }}\nint m() {{ «int tax = 0;\nif (a) tax++;\ntax *= 2;»\nreturn tax; }}"
    assert naming(members).names[0] == name


def test_code_with_effects_is_not_named_like_a_getter():
    members = "User getOwner() { «User user = users.get(id);\ncache.put(id, user);\nvisits++;»\nreturn user; }"
    names = naming(members).names
    assert names
    assert not any(re.match("get|is|has", name) for name in names)


def test_a_name_is_no_synonym_of_its_hosts():
    names = naming("int computeTax() { «int tax = 0;\nif (a) tax++;\nif (b) tax--;»\nreturn tax * 2; }").names
    assert names
    assert not any(re.fullmatch("(determine|get|find|calculate)Tax", name) for name in names)


def test_a_shared_name_has_no_word_of_one_copy():
    members = "void m() {\n// Close the input stream\n«input.flush();\nif (a)\ninput.close();»\n\nend(); }"
    assert naming(members).names[0] == "closeInputStream"
    assert naming(members, avoided={"input"}).names[0] == "closeStream"


def test_quality_tells_a_good_name_from_a_guess():
    telling = naming("int m() { «int tax = 0;\nif (a) tax++;\nif (b) tax--;»\nreturn tax; }")
    guessed = naming("void m(Object data) { «a.f(data);\nb.g();\nclock.tick();\nn++;»\nend(); }")
    assert guessed.quality < 0.4 < 0.8 < telling.quality <= 1


def test_every_range_of_the_example_gets_sound_names():
    file = opened(CART)
    host = file.tree.node_at(CART.index("checkout("), CART.index("checkout(") + 8).parent
    ranges = list(RangeFinder(file, host).ranges())[::3]
    assert len(ranges) > 20
    for found in ranges:
        names = names_for_statements(file, found.boundary).names
        assert 3 <= len(set(names)) == len(names) <= 6
        for name in names:
            words = words_of(name)
            assert name.isalpha()
            assert len(set(words)) == len(words) > 1
            assert words[0] not in ("do", "finish", "continue")
            assert is_safe_to_propose(name, file, host)


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("if («a && !b && c») { showPanel(); }", "shouldShowPanel"),
        ("if («c == ' ' || c == '\\t' || c == '\\n'») { n++; }", "isWhitespace"),
        ("if («kind == GET || kind == PUT || kind == POST») { n++; }", "isGetPutOrPost"),
        ("if («host != null && port != null && user != null») { n++; }", "hasHostPortAndUser"),
        ("if («port < 0 || port > max || port > limit») { throw new Bad(); }", "isPortOutOfRange"),
        ("for (Order order : orders) { if («a || b || c») continue; bill(order); }", "shouldSkipOrder"),
        ("\n// Check if the session is expired\nif («a || b || c») { n++; }", "isSessionExpired"),
        ("if («a && b && c») { return; }", None),
    ],
)
def test_a_condition_is_named_by_what_it_asks(statement, name):
    file, start, end = marked(f"void m() {{ {statement} }}")
    assert next(iter(names_for_condition(file, file.tree.node_at(start, end)).names), None) == name


@pytest.mark.parametrize(
    ("comment", "described"),
    [
        ("// Step 2: now we need to parse the headers, if any", "parse headers"),
        ("/* Validates the request */", "validate request"),
        ("// Check\u00a0the \u201corder\u201d \u2014 all of it", "check order"),
        ("// wait for the leader", "wait for leader"),
        ("// compute the number of rows", "compute row count"),
        ("// --- Discounts ---", "discounts"),
        ("// TODO remove the cache", ""),
        ("// close(stream);", ""),
        ("// this is not what it seems", ""),
    ],
)
def test_a_comment_gives_a_verb_and_its_object(comment, described):
    verb, words = described_by(comment)
    assert " ".join((verb, *words)).strip() == described


@pytest.mark.parametrize(
    ("one", "many"),
    [("entry", "entries"), ("key", "keys"), ("class", "classes"), ("child", "children"), ("match", "matches")],
)
def test_plurals(one, many):
    assert (plural(one), plural(many), singular(many), singular(one)) == (many, many, one, one)


def test_words_are_spelt_out_and_lose_their_numbers():
    assert words_in("mReqHeader2") == ("request", "header")
    assert words_in("base64URLs") == ("base64", "urls")
    assert words_in("überweisung") == ()
