/* libc does the work. A format with a decimal in it is given to libc one conversion at a time, so
 * that the locale's mark can be told from the text round it. */
#include "base/format.h"

#include <stdio.h>
#include <string.h>

enum { CONVERSION_SIZE = 32, DECIMAL_SIZE = 400 };

#define DIGITS "0123456789"

typedef struct printing {
    char *text;
    size_t size, length;
    va_list arguments;
} printing;

/* The letter that ends the conversion which starts at this percent sign. */
static const char *letter_of(const char *percent)
{
    return percent + 1 + strspn(percent + 1, "-+ #.*hlzjt" DIGITS);
}

static bool is_decimal(char letter)
{
    return letter == 'f' || letter == 'g' || letter == 'e';
}

static bool has_decimal(const char *format)
{
    for (; (format = strchr(format, '%')); format++)
        if (is_decimal(*(format = letter_of(format))))
            return true;
    return false;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void add(printing *job, const char *conversion, ...)
{
    size_t room = job->length < job->size ? job->size - job->length : 0;
    va_list value;
    va_start(value, conversion);
    int length = vsnprintf(room ? job->text + job->length : NULL, room, conversion, value);
    va_end(value);
    job->length += (size_t)WG_MAX(length, 0);
}

static void add_decimal(printing *job, const char *conversion)
{
    char number[DECIMAL_SIZE];
    snprintf(number, sizeof number, conversion, va_arg(job->arguments, double));
    size_t whole = strspn(number, "-+ " DIGITS);
    const char *fraction = number + whole + strcspn(number + whole, DIGITS);
    if (*fraction && number[whole] != 'e')
        add(job, "%.*s.%s", (int)whole, number, fraction);
    else
        add(job, "%s", number);
}

#pragma GCC diagnostic pop

/* `conversion` has its stars filled in. */
static void add_conversion(printing *job, const char *conversion, char letter)
{
    /* NOLINTBEGIN(bugprone-branch-clone): the branches differ in the argument's type */
    if (is_decimal(letter))
        add_decimal(job, conversion);
    else if (letter == '%')
        add(job, "%%");
    else if (letter == 's')
        add(job, conversion, va_arg(job->arguments, const char *));
    else if (strstr(conversion, "ll") || strchr(conversion, 'j'))
        add(job, conversion, va_arg(job->arguments, long long));
    else if (strchr(conversion, 'l'))
        add(job, conversion, va_arg(job->arguments, long));
    else if (strpbrk(conversion, "zt"))
        add(job, conversion, va_arg(job->arguments, size_t));
    else
        add(job, conversion, va_arg(job->arguments, int));
    /* NOLINTEND(bugprone-branch-clone) */
}

static void add_all(printing *job, const char *format)
{
    for (const char *percent; (percent = strchr(format, '%'));) {
        add(job, "%.*s", (int)(percent - format), format);
        const char *letter = letter_of(percent);
        printing conversion = {(char[CONVERSION_SIZE]){0}, CONVERSION_SIZE};
        for (format = percent; format <= letter; format++)
            add(&conversion, *format == '*' ? "%d" : "%c",
                *format == '*' ? va_arg(job->arguments, int) : *format);
        add_conversion(job, conversion.text, *letter);
    }
    add(job, "%s", format);
}

size_t wg_print_list(char *text, size_t size, const char *format, va_list arguments)
{
    if (!has_decimal(format)) {
        int length = vsnprintf(text, size, format, arguments);
        return (size_t)WG_MAX(length, 0);
    }
    printing job = {text, size};
    va_copy(job.arguments, arguments);
    add_all(&job, format);
    va_end(job.arguments);
    return job.length;
}

size_t wg_print(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = wg_print_list(text, size, format, arguments);
    va_end(arguments);
    return length;
}
