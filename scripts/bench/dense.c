// Counts the L-tromino tilings of an n x n square by a plain sweep over all 2^(n+1) profiles, modulo a number or 2^64.
// It shares nothing with loshu: dense N [MODULUS]
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// The cells that a piece covers besides the current one, with bit 0 for the next cell. Returns how many ways there are.
static int list_pieces(int n, int cell, uint64_t *masks) {
    uint64_t right = 1, below = UINT64_C(1) << (n - 1);
    int count = 0;
    if (cell / n < n - 1 && cell % n < n - 1) {
        masks[count++] = right | below;
        masks[count++] = right | below << 1;
        masks[count++] = below | below << 1;
    }
    if (cell / n < n - 1 && cell % n > 0)
        masks[count++] = below >> 1 | below;
    return count;
}

int main(int argument_count, char **arguments) {
    int n = argument_count > 1 ? (int)strtol(arguments[1], NULL, 10) : 0;
    uint64_t modulus = argument_count > 2 ? strtoull(arguments[2], NULL, 10) : 0;
    uint64_t profiles = n >= 2 && n <= 30 ? UINT64_C(2) << n : 0,
             *memory = profiles ? calloc(2 * profiles, sizeof *memory) : NULL;
    if (!memory)
        return EXIT_FAILURE;
    memory[0] = 1;
    for (int cell = 0; cell < n * n; cell++) {
        uint64_t *from = memory + cell % 2 * profiles, *to = memory + (cell + 1) % 2 * profiles, masks[4];
        int pieces = list_pieces(n, cell, masks);
        for (uint64_t profile = 0; profile < profiles; profile++) {
            uint64_t ways = from[profile];
            from[profile] = 0;
            for (int piece = 0; ways && piece < (profile & 1 ? 1 : pieces); piece++) {
                uint64_t mask = profile & 1 ? 0 : masks[piece], *sum = &to[profile >> 1 | mask];
                if (!(profile >> 1 & mask))
                    *sum += ways - (modulus && *sum + ways >= modulus ? modulus : 0);
            }
        }
    }
    printf("%" PRIu64 "\n", memory[n * n % 2 * profiles]);
    free(memory);
    return EXIT_SUCCESS;
}
