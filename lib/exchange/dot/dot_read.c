/* All that touches cgraph. */
#include "exchange/dot/dot_read.h"

#include "base/sink.h"
#include "base/sort.h"
#include "base/system.h"
#include "world/plan.h"

#include <graphviz/cgraph.h>
#include <stdatomic.h>

static const char *const attribute_names[] = {"number", "name", "role", "group", "floor",
                                              "key",    "pace", "kind", "lock",  NULL};

/* What designers write in the belief that it counts, and what they should write. */
static const struct {
    int kind;
    const char *attribute, *advice;
} slips[] = {{AGNODE, "lock", "put lock=NAME on each of its doors"},
             {AGNODE, "locked", "put lock=NAME on each of its doors"},
             {AGNODE, "keys", "write key=NAME"},
             {AGNODE, "kind", "a room has a role, and a door a kind"},
             {AGNODE, "secret", "put kind=secret on each of its doors"},
             {AGEDGE, "locked", "write lock=NAME"},
             {AGEDGE, "locks", "write lock=NAME"},
             {AGEDGE, "type", "write kind=secret or kind=oneway"},
             {AGEDGE, "secret", "write kind=secret"},
             {AGEDGE, "oneway", "write kind=oneway"}};

/* cgraph 2.43 crashes on a complaint of over 1024 bytes, and its complaints quote a word. */
enum { LONGEST_WORD = 800 };

typedef struct reader {
    wg_context *context;
    const char *unread;
    wg_sink complaint;
    wg_map places; /* of the graph's nodes, by cgraph's sequence number */
} reader;

/* cgraph's parser and error handler are global, so only one reader at a time may be at work. */
static _Atomic(reader *) at_work;

static int take_complaint(char *words)
{
    wg_put_text(&atomic_load(&at_work)->complaint, words);
    return 0;
}

/* A line at a time, as cgraph's own readers give it. */
static int give_text(void *channel, char *buffer, int size)
{
    reader *from = channel;
    int length = 0;
    while (length < size && *from->unread && (length == 0 || buffer[length - 1] != '\n'))
        buffer[length++] = *from->unread++;
    return length;
}

/* DOT shows two backslashes as one. */
static const char *copy_value(wg_context *context, const char *value)
{
    char *copy = wg_copy_text(context, value), *to = copy;
    if (!copy)
        return "";
    for (const char *from = copy; *from; from++) {
        from += from[0] == '\\' && from[1] == '\\';
        *to++ = *from;
    }
    *to = '\0';
    return copy;
}

static void read_attributes(wg_context *context, Agraph_t *root, int kind, void *object,
                            wg_dot_item *item)
{
    for (int i = 0; i < WG_DOT_ATTRIBUTES; i++)
        item->attribute[i] = "";
    for (Agsym_t *symbol = agnxtattr(root, kind, NULL); symbol;
         symbol = agnxtattr(root, kind, symbol)) {
        int known = wg_find_word(attribute_names, symbol->name);
        if (known >= 0 && *agxget(object, symbol))
            item->attribute[known] = copy_value(context, agxget(object, symbol));
    }
}

/* A subgraph's floor and group are those of its nodes that have none. cgraph's parser limits how
 * deep they nest. */
// NOLINTNEXTLINE(misc-no-recursion)
static void inherit(reader *from, Agraph_t *part, wg_dot_item *nodes)
{
    wg_dot_item own;
    for (Agraph_t *inner = agfstsubg(part); inner; inner = agnxtsubg(inner))
        inherit(from, inner, nodes);
    read_attributes(from->context, agroot(part), AGRAPH, part, &own);
    for (Agnode_t *node = agfstnode(part); node; node = agnxtnode(part, node))
        for (int i = WG_DOT_GROUP; i <= WG_DOT_FLOOR; i++) {
            const char **value = &nodes[wg_map_get(&from->places, AGSEQ(node))].attribute[i];
            *value = **value ? *value : own.attribute[i];
        }
}

static bool copy_nodes(reader *from, Agraph_t *root, wg_dot_graph *graph)
{
    wg_context *context = from->context;
    from->places = (wg_map){0};
    graph->nodes = WG_NEW(context, wg_dot_item, (size_t)agnnodes(root));
    if (!graph->nodes)
        return false;
    for (Agnode_t *node = agfstnode(root); node; node = agnxtnode(root, node)) {
        wg_dot_item *item = &graph->nodes[graph->node_count];
        item->name = copy_value(context, agnameof(node));
        read_attributes(context, root, AGNODE, node, item);
        if (!wg_map_put(context, &from->places, AGSEQ(node), graph->node_count++))
            return false;
    }
    inherit(from, root, graph->nodes);
    return !wg_failed(context);
}

static bool copy_edges(reader *from, Agraph_t *root, wg_dot_graph *graph)
{
    wg_context *context = from->context;
    size_t count = (size_t)agnedges(root), found = 0;
    wg_dot_item *edges = WG_NEW(context, wg_dot_item, count);
    uint64_t *mention = WG_NEW(context, uint64_t, count);
    uint32_t *order = WG_NEW(context, uint32_t, count);
    graph->edges = WG_NEW(context, wg_dot_item, count);
    if (!edges || !mention || !order || !graph->edges)
        return false;
    for (Agnode_t *node = agfstnode(root); node; node = agnxtnode(root, node))
        for (Agedge_t *edge = agfstout(root, node); edge; edge = agnxtout(root, edge), found++) {
            edges[found].tail = wg_map_get(&from->places, AGSEQ(agtail(edge)));
            edges[found].head = wg_map_get(&from->places, AGSEQ(aghead(edge)));
            read_attributes(context, root, AGEDGE, edge, &edges[found]);
            mention[found] = AGSEQ(edge);
            order[found] = (uint32_t)found;
        }
    if (!wg_sort(context, mention, order, found))
        return false;
    for (; graph->edge_count < found; graph->edge_count++)
        graph->edges[graph->edge_count] = edges[order[graph->edge_count]];
    wg_release(context, edges);
    return !wg_failed(context);
}

static void warn_of_slips(const wg_context *context, Agraph_t *root)
{
    for (size_t i = 0; i < WG_COUNT(slips); i++)
        for (Agsym_t *symbol = agnxtattr(root, slips[i].kind, NULL); symbol;
             symbol = agnxtattr(root, slips[i].kind, symbol))
            if (wg_same_word(symbol->name, slips[i].attribute))
                wg_warn(context, "the attribute '%s' does nothing on a %s; %s", symbol->name,
                        slips[i].kind == AGNODE ? "room" : "door", slips[i].advice);
}

static bool copy_graph(reader *from, Agraph_t *root, wg_dot_graph *graph)
{
    char seed_name[] = "seed";
    const char *name = agnameof(root), *seed = agget(root, seed_name);
    if (agnnodes(root) > WG_MAX_ROOMS || agnedges(root) > WG_MAX_DOORS)
        return wg_fail_limit(from->context, "more than the limit of %d rooms or %d doors",
                             WG_MAX_ROOMS, WG_MAX_DOORS);
    /* cgraph calls a graph that has no name %1, or the like. */
    *graph = (wg_dot_graph){.name = name && *name != '%' ? copy_value(from->context, name) : ""};
    graph->seed = seed ? copy_value(from->context, seed) : "";
    warn_of_slips(from->context, root);
    return copy_nodes(from, root, graph) && copy_edges(from, root, graph);
}

/* cgraph's warnings count too: that 2b is two names is never what a designer meant. */
static bool report_complaint(reader *from)
{
    char *words = from->complaint.size ? wg_sink_text(&from->complaint) : NULL;
    if (!words)
        return !wg_failed(from->context);
    words[strcspn(words, "\n")] = '\0';
    const char *level_end = strstr(words, ": ");
    return wg_fail(from->context,
                   "%.300s; see that it is Graphviz's DOT, with -- in a graph and -> in a digraph, "
                   "and odd names in quotes",
                   level_end ? level_end + 2 : words);
}

static bool read_graphs(reader *from, wg_dot_graph **graphs, size_t *count)
{
    Agiodisc_t input = {.afread = give_text};
    Agdisc_t services = AgDefaultDisc;
    WG_ARRAY(wg_dot_graph) found = {0};
    services.io = &input;
    /* Always to the end, since the parser would keep what is left for the next file. */
    for (Agraph_t *root; (root = agread(from, &services)); agclose(root)) {
        wg_dot_graph graph;
        if (!report_complaint(from) || !copy_graph(from, root, &graph) ||
            !WG_PUSH(from->context, found, graph))
            from->unread = "";
    }
    *graphs = found.items;
    *count = found.count;
    return report_complaint(from) &&
           (found.count || wg_fail(from->context, "there is no graph; write one as in "
                                                  "'graph { gate -- hall -- throne }'"));
}

static bool has_long_word(const char *line)
{
    for (size_t length; *line; line += length + (line[length] != '\0')) {
        length = strcspn(line, " \t\"=,;-/[]{}<>\\");
        if (length > LONGEST_WORD)
            return true;
    }
    return false;
}

/* Text pasted from a page has no-break spaces, which cgraph would take as part of a room's name. */
static void blank_hard_spaces(char *text)
{
    static const char hard_space[] = "\xc2\xa0";
    for (bool quoted = false; *text; text++) {
        if (quoted && *text == '\\' && text[1])
            text++;
        else if (*text == '"')
            quoted = !quoted;
        else if (!quoted && strncmp(text, hard_space, strlen(hard_space)) == 0)
            memset(text, ' ', strlen(hard_space));
    }
}

bool wg_dot_read(wg_context *context, const wg_source *source, wg_dot_graph **graphs, size_t *count)
{
    wg_lines lines;
    wg_sink text = wg_sink_to_memory(context);
    if (!wg_lines_read(context, source, &lines))
        return false;
    for (size_t i = 0; i < lines.count; i++) {
        if (has_long_word(lines.line[i]))
            return wg_fail_at(context, source, i + 1, "a word is longer than the limit of %d bytes",
                              LONGEST_WORD);
        wg_put_format(&text, "%s\n", lines.line[i]);
    }
    reader from = {context, wg_sink_text(&text), wg_sink_to_memory(context)};
    if (!from.unread)
        return false;
    blank_hard_spaces(text.bytes);

    for (reader *nobody = NULL; !atomic_compare_exchange_weak(&at_work, &nobody, &from);
         nobody = NULL)
        wg_give_way();
    agusererrf hosts_handler = agseterrf(take_complaint);
    agerrlevel_t hosts_level = agseterr(AGWARN);
    agsetfile(NULL);
    bool read = read_graphs(&from, graphs, count);
    agreseterrors();
    agseterr(hosts_level);
    agseterrf(hosts_handler);
    atomic_store(&at_work, NULL);

    if (!read)
        wg_prefix_error(context, "%s", source->name);
    return read;
}
