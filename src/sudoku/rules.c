#include "sudoku/rules.h"

bool sudoku_add_region(SudokuRules *rules, const SudokuRegion *region) {
    if (rules->region_count == SUDOKU_MAX_REGIONS)
        return false;
    for (int place = 0; place < region->size; place++) {
        SudokuMemberships *own = &rules->memberships[region->cells[place]];
        if (own->count == SUDOKU_MAX_MEMBERSHIPS)
            return false;
        own->in[own->count].region = (uint8_t)rules->region_count;
        own->in[own->count++].place = (uint8_t)place;
    }
    rules->regions[rules->region_count++] = *region;
    return true;
}

bool sudoku_sees(const SudokuRules *rules, int a, int b) {
    const SudokuMemberships *first = &rules->memberships[a], *second = &rules->memberships[b];
    for (int i = 0; i < first->count; i++)
        for (int j = 0; j < second->count; j++)
            if (first->in[i].region == second->in[j].region)
                return a != b;
    return false;
}
