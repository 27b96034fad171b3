#include "planet/climate/rule_table.h"

#include <float.h>
#include <string.h>

#define DEFAULT_COLOUR "#808080"

char *wg_rule_cell(wg_context *context, wg_rule_row at, const char *column)
{
    const char *text = wg_csv_cell(at.csv, at.row, wg_csv_column(at.csv, column));
    return wg_copy_text(context, strcmp(text, "-") ? text : "");
}

static bool read_end(char *text, float *end)
{
    double value;
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    text = wg_trim(text);
    if (!*text)
        return true;
    if (!wg_parse_number(text, &value))
        return false;
    *end = (float)value;
    return true;
}

bool wg_rule_range(wg_context *context, wg_rule_row at, const char *column, float *low, float *high)
{
    char *text = wg_rule_cell(context, at, column);
    *low = -FLT_MAX;
    *high = FLT_MAX;
    if (!text || !*text)
        return text != NULL;
    char *dots = strstr(text, "..");
    if (dots)
        *dots = '\0';
    if (!dots || !read_end(text, low) || !read_end(dots + 2, high) || *low > *high)
        return wg_fail_in_rule(
            context, at, "the %s is not a range; write LOW..HIGH, LOW.., ..HIGH or -", column);
    return true;
}

bool wg_rule_name(wg_context *context, wg_rule_row at, const char *thing, const char **named,
                  const char **coloured)
{
    char *name = wg_rule_cell(context, at, "name"),
         *colour = wg_rule_cell(context, at, "colour|color");
    if (!name || !colour)
        return false;
    if (!*name)
        return wg_fail_in_rule(context, at, "this %s has no name; give it one", thing);
    if (*colour && (*colour != '#' || strlen(colour) != 7 ||
                    strspn(colour + 1, "0123456789abcdefABCDEF") != 6))
        return wg_fail_in_rule(context, at, "\"%s\" is not a colour; write #rrggbb", colour);
    *named = name;
    *coloured = *colour ? colour : DEFAULT_COLOUR;
    return true;
}
