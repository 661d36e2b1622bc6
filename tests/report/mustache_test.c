#include "support/test.h"

#include "base/file.h"
#include "base/text.h"
#include "report/mustache.h"

#include <stdio.h>
#include <string.h>

/* `self` is an object from each partial's name to its text. */
static bool find_partial(const void *self, const char *name, const struct mustache **partial,
                         struct error *problem)
{
    const char *source = json_get_text(self, name);

    *partial = source ? mustache_compile(arena, name, source, problem) : NULL;
    return !source || *partial;
}

static const char *render_json(const char *source, const cJSON *data, const cJSON *partials,
                               bool html)
{
    struct mustache_options options = {
        .html = html, .find_partial = partials ? find_partial : NULL, .self = partials};
    const struct mustache *mustache = mustache_compile(arena, "main", source, err);
    struct buffer out = {.arena = arena};

    if (!mustache || !mustache_render(&out, mustache, data, &options, err))
        return NULL;
    return buffer_text(&out);
}

static const cJSON *parsed(const char *text)
{
    const cJSON *json = json_parse(arena, text, err);

    assert_ok(json);
    return json;
}

static const char *render(const char *source, const char *data)
{
    return render_json(source, parsed(data), NULL, false);
}

static const char *render_with(const char *source, const char *data, const char *partials)
{
    return render_json(source, parsed(data), parsed(partials), false);
}

static const char *repeated(const char *text, int times)
{
    struct buffer out = {.arena = arena};

    while (times--)
        buffer_add_text(&out, text);
    return buffer_text(&out);
}

/* Sections `depth` deep over one list of a hundred, around `inside`. */
static const char *render_loops(const char *inside, int depth)
{
    return render(
        arena_printf(arena, "%s%s%s", repeated("{{#l}}", depth), inside, repeated("{{/l}}", depth)),
        arena_printf(arena, "{\"l\": [%s1]}", repeated("1,", 99)));
}

TEST(values_print_as_json_does)
{
    ck_assert_pstr_eq(render("{{#.}}<{{.}}>{{/.}}",
                             "[\"a\\\"\", 0, -2.50, 123456789012, true, false, null, {\"k\": 1}]"),
                      "<a\"><0><-2.5><123456789012><true><false><><{\"k\":1}>");
    ck_assert_pstr_eq(render("", "{}"), "");
}

TEST(only_html_is_escaped)
{
    const cJSON *data = parsed("{\"a\": \"<b c='\\\"'>&\", \"list\": [\"<\"]}");

    ck_assert_pstr_eq(render_json("{{a}}", data, NULL, true), "&lt;b c=&#39;&quot;&#39;&gt;&amp;");
    ck_assert_pstr_eq(render_json("{{list}}", data, NULL, true), "[&quot;&lt;&quot;]");
    ck_assert_pstr_eq(render_json("{{{a}}}{{& a}}", data, NULL, true), "<b c='\"'>&<b c='\"'>&");
    ck_assert_pstr_eq(render_json("{{a}}", data, NULL, false), "<b c='\"'>&");
}

TEST(nothing_and_zero_are_false)
{
    static const char source[] = "{{#.}}{{#v}}y{{/v}}{{^v}}n{{/v}}{{/.}}";

    ck_assert_pstr_eq(
        render(source, "[{}, {\"v\":false}, {\"v\":null}, {\"v\":[]}, {\"v\":\"\"}, {\"v\":0}]"),
        "nnnnnn");
    ck_assert_pstr_eq(
        render(source, "[{\"v\":true}, {\"v\":{}}, {\"v\":[0]}, {\"v\":\"0\"}, {\"v\":0.001}]"),
        "yyyyy");
}

TEST(names_are_sought_outwards_but_dotted_parts_are_not)
{
    static const char data[] = "{\"side\": \"Rome\", \"at\": {\"cell\": \"0101\"},"
                               " \"forces\": [{\"at\": {}}, {\"side\": null}]}";

    ck_assert_pstr_eq(render("{{#forces}}({{side}} {{at.cell}}){{/forces}}", data),
                      "(Rome )( 0101)");
    ck_assert_pstr_eq(render("{{Side}}{{side.x}}{{forces.0}}", data), "");
}

TEST(data_is_never_read_as_a_template)
{
    ck_assert_pstr_eq(render("{{a}}", "{\"a\": \"{{b}}\", \"b\": 1}"), "{{b}}");
}

TEST(a_tag_alone_takes_its_line_with_it)
{
    ck_assert_pstr_eq(render("a\n {{#.}} \r\n{{.}}\n\t{{! x\ny }}\n  {{/.}}", "[1, 2]"),
                      "a\n1\n2\n");
    ck_assert_pstr_eq(render(" {{#.}}{{/.}}\n {{x}}\n", "true"), " \n \n");
}

TEST(delimiters_change_for_the_rest_of_one_template)
{
    ck_assert_pstr_eq(
        render_with("{{=<% %>=}}{{a}}<%a%><%{a}%><%>p%>", "{\"a\": 1}", "{\"p\": \"{{a}}\"}"),
        "{{a}}111");
}

TEST(margins_of_partials_add_up)
{
    ck_assert_pstr_eq(render_with(" {{>outer}}\nend", "{\"l\": [\"x\\ny\", \"z\"]}",
                                  "{\"outer\": \"a\\nb\\n\\t{{>inner}}\\nc {{>inline}}\\n\","
                                  " \"inner\": \"{{#l}}\\n{{.}}\\n{{/l}}\\n\","
                                  " \"inline\": \"d\\ne\"}"),
                      " a\n b\n \tx\ny\n \tz\n c d\ne\nend");
}

TEST(a_missing_partial_is_empty)
{
    ck_assert_pstr_eq(render("a{{>p}}b", "{}"), "ab");
    ck_assert_pstr_eq(render_with("a{{>p}}b", "{}", "{}"), "ab");
}

TEST(errors_name_the_template_and_line)
{
    static const char *const faults[][2] = {
        {"\n{{#a}}\n\n", "main: line 2: the section \"a\" is never closed"},
        {"{{#a}}\n{{^b}}\n{{/a}}\n",
         "main: line 3: \"a\" is closed here, but the open section is \"b\", from line 2"},
        {"{{!\n}}\n{{/a}}\n", "main: line 3: \"a\" is closed here, but was never opened"},
        {"\n\n{{name", "main: line 3: the tag that begins \"{{name\" has no closing }}"},
        {"{{{a}}", "has no closing }}}"},
        {"{{", "has no closing }}"},
        {"\n{{a} and {{b}}", "main: line 2: \"a} and {{b\" is no name"},
        {"{{ }}", "main: line 1: a tag has no name"},
        {"\n{{=<%=}}\n", "main: line 2: bad delimiters \"<%\""},
        {"{{=a b c=}}", "bad delimiters"},
        {"{{=<= >=}}", "bad delimiters"},
        {"{{==}}", "bad delimiters"},
        {"{{=< >}}", "has no closing =}}"},
    };

    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_refused(render(faults[i][0], "{}"), faults[i][1]);
    assert_refused(render_with("\n{{>p}}", "{}", "{\"p\": \"{{#a}}\"}"),
                   "main: line 2: p: line 1: the section");
}

TEST(nesting_is_bounded)
{
    const char *deepest = arena_printf(arena, "%sx%s", repeated("{{#.}}", MUSTACHE_MOST_DEPTH),
                                       repeated("{{/.}}", MUSTACHE_MOST_DEPTH));

    ck_assert_pstr_eq(render(deepest, "true"), "x");
    assert_refused(render(repeated("{{#a}}", 100000), "{}"), "nest more than 100 deep");
    assert_refused(render_with("{{>p}}", "{}", "{\"p\": \"\\n{{>p}}\"}"),
                   "p: line 2: sections and partials nest more than 100 deep");
}

TEST(output_is_bounded)
{
    assert_refused(render_loops(repeated("x", 10000), 3), "main: line 1: the output passes");
}

TEST(work_is_bounded_even_with_no_output)
{
    assert_refused(render_loops("", 10), "main: line 1: rendering takes more than");
}

TEST(a_failure_leaves_the_buffer_as_it_was)
{
    struct mustache_options options = {.find_partial = find_partial,
                                       .self = parsed("{\"p\": \"{{\"}")};
    struct buffer out = {.arena = arena};

    buffer_add_text(&out, "kept");
    assert_refused(
        mustache_render(&out, mustache_compile(arena, "t", "lost{{>p}}", err), NULL, &options, err),
        "no closing");
    ck_assert_str_eq(buffer_text(&out), "kept");
}

TEST(a_template_outlives_its_source)
{
    char source[] = "plain {{.}}";
    const struct mustache *mustache = mustache_compile(arena, "t", source, err);
    struct buffer out = {.arena = arena};

    memset(source, 0, sizeof source);
    assert_ok(mustache_render(&out, mustache, parsed("7"), &(struct mustache_options){0}, err));
    ck_assert_str_eq(buffer_text(&out), "plain 7");
}

TEST(the_specification_passes)
{
    static const char *const parts[] = {"comments", "delimiters", "interpolation",
                                        "inverted", "partials",   "sections"};
    const char *folder = source_path("../shared/corpus/mustache");
    int passed = 0;

    if (!folder_exists(folder)) {
        printf("skipped: the Mustache specification is not in %s\n", folder);
        return;
    }
    for (int i = 0; i < COUNT_OF(parts); i++) {
        const cJSON *part =
            json_read_file(arena, arena_printf(arena, "%s/%s.json", folder, parts[i]), err);
        const cJSON *tests = json_get(part, "tests");
        const cJSON *test;

        assert_ok(part);
        cJSON_ArrayForEach (test, tests) {
            const char *text = render_json(json_get_text(test, "template"), json_get(test, "data"),
                                           json_get(test, "partials"), true);

            ck_assert_msg(text_equal(text, json_get_text(test, "expected")), "%s, %s: %s", parts[i],
                          json_get_text(test, "name"), text ? text : err->text);
            passed++;
        }
    }
    ck_assert_int_eq(passed, 136);
}
