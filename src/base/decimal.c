#include "base/decimal.h"

#include "base/bits.h"
#include "base/grid.h"

#include <string.h>

#define ZEROS UINT64_C(0x3030303030303030)
#define EIGHT_DIGITS 100000000

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's low byte is written first");

// The eight digits of a number, a byte each, the first lowest. Each round halves every lane by a multiplication that
// divides exactly in its range: 12345678 -> 1234|5678 -> 12|34|56|78 -> 1|2|3|4|5|6|7|8.
static inline uint64_t spread_digits(uint32_t number) {
    uint64_t lanes = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t high = (lanes * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    lanes = high | (lanes - high * 100) << 16;
    high = (lanes * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return high | (lanes - high * 10) << 8;
}

static inline char *write_digits(char *text, uint64_t digits, int skipped) {
    digits = (digits | ZEROS) >> 8 * skipped;
    memcpy(text, &digits, sizeof digits);
    return text + 8 - skipped;
}

static inline char *write_leading(char *text, uint32_t number) {
    uint64_t digits = spread_digits(number);
    return write_digits(text, digits, bits_first(digits | UINT64_C(1) << 56) / 8);
}

static inline char *write_cell(char *text, int64_t cell) {
    uint64_t size = cell;
    if (cell < 0) {
        *text++ = cell == GRID_BLANK ? '.' : '-';
        if (cell == GRID_BLANK)
            return text;
        size = -size;
    }
    if (size < EIGHT_DIGITS)
        return write_leading(text, (uint32_t)size);
    uint64_t high = size / EIGHT_DIGITS;
    if (high < 10)
        *text++ = (char)('0' + high);
    else if (high < EIGHT_DIGITS)
        text = write_leading(text, (uint32_t)high);
    else
        text = write_digits(write_leading(text, high / EIGHT_DIGITS), spread_digits(high % EIGHT_DIGITS), 0);
    return write_digits(text, spread_digits(size % EIGHT_DIGITS), 0);
}

char *decimal_write(char *text, int64_t cell) {
    return write_cell(text, cell);
}

char *decimal_write_row(char *text, const int64_t *cells, int64_t count, char separator) {
    int64_t i = 0;
    for (; i + 4 <= count; i += 4) {
        // Four numbers of up to ten digits are worked out together, and only then written one after another.
        uint64_t lows[4], highs[4], all = 0;
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++) {
            uint64_t size = cells[i + k];
            all |= size;
            highs[k] = size / EIGHT_DIGITS;
            lows[k] = spread_digits((uint32_t)(size - highs[k] * EIGHT_DIGITS));
        }
        if (all >> 33)
            break;
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++) {
            if (highs[k] > 9)
                *text++ = (char)('0' + highs[k] / 10);
            if (highs[k] > 0)
                *text++ = (char)('0' + highs[k] % 10);
            text = write_digits(text, lows[k], highs[k] ? 0 : bits_first(lows[k] | UINT64_C(1) << 56) / 8);
            *text++ = separator;
        }
    }
    for (; i < count; i++) {
        text = write_cell(text, cells[i]);
        *text++ = separator;
    }
    return text;
}

static inline bool is_gap(char c) {
    return c == ' ' || c == '\t' || c == ',';
}

int64_t decimal_read_row(const char *text, size_t length, int64_t *cells) {
    int64_t count = 0;
    for (const char *end = text + length; text < end; text++) {
        if (is_gap(*text))
            continue;
        bool negative = *text == '-';
        const char *start = text += negative;
        uint64_t size = 0;
        for (; (unsigned char)(*text - '0') < 10; text++)
            size = size * 10 + (*text - '0');
        if (text == start || text - start > 18 || (text < end && !is_gap(*text)))
            return -1;
        cells[count++] = negative ? -(int64_t)size : (int64_t)size;
    }
    return count;
}
