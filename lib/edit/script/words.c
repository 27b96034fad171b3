/* Takes the words of the line in hand. */
#include "base/words.h"
#include "edit/script/editor.h"

const char *wg_peek_word(const wg_editor *editor, size_t ahead)
{
    return ahead < wg_words_left(editor) ? editor->line->words.items[editor->next + ahead] : "";
}

const char *wg_take_word(wg_editor *editor)
{
    if (wg_words_left(editor))
        return editor->line->words.items[editor->next++];
    wg_set_error(editor->context, WG_BAD_INPUT, "it stops short; write %s", editor->form);
    return NULL;
}

bool wg_take_keyword(wg_editor *editor, const char *keyword)
{
    bool found = wg_same_word(wg_peek_word(editor, 0), keyword);
    editor->next += found;
    return found;
}

const char *wg_take_name(wg_editor *editor)
{
    const char *word = wg_take_word(editor);
    return word ? wg_lower_text(wg_copy_text(editor->context, word)) : NULL;
}

bool wg_take_number(wg_editor *editor, double low, double high, double *value)
{
    const char *word = wg_take_word(editor);
    return word && ((wg_parse_number(word, value) && *value >= low && *value <= high) ||
                    wg_fail(editor->context, "'%.40s' is no number from %.10g to %.10g; write %s",
                            word, low, high, editor->form));
}

bool wg_take_int(wg_editor *editor, int low, int high, int *value)
{
    const char *word = wg_take_word(editor);
    return word && (wg_parse_int(word, low, high, value) ||
                    wg_fail(editor->context, "'%.40s' is no whole number from %d to %d; write %s",
                            word, low, high, editor->form));
}

const char *wg_take_rest(wg_editor *editor, bool quoted)
{
    wg_sink text = wg_sink_to_memory(editor->context);
    do {
        const char *word = wg_take_word(editor);
        if (!word)
            return NULL;
        if (quoted)
            wg_put_edit_word(&text, word);
        else
            wg_put_format(&text, "%s%s", text.size ? " " : "", word);
    } while (wg_words_left(editor));
    return wg_sink_text(&text);
}

bool wg_take_end(wg_editor *editor)
{
    return !wg_words_left(editor) ||
           wg_fail(editor->context, "'%.40s' is one word too many; write %s",
                   wg_peek_word(editor, 0), editor->form);
}

const char *wg_pair_words(wg_context *context, wg_fix first, wg_fix second)
{
    char words[2][WG_NUMBER_SIZE];
    wg_format_fix(words[0], first);
    wg_format_fix(words[1], second);
    return wg_format_text(context, "%s %s", words[0], words[1]);
}
