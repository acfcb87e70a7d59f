// Counts the normal magic squares of order 5, up to rotation and reflection.
#ifndef LOSHU_MAGIC_ORDER5_H
#define LOSHU_MAGIC_ORDER5_H

#include "base/control.h"

// Counts this shard's share. Each class adds `weight` to the count: 1, or 8 to count every square.
Status magic_count_order5(Control *control, uint64_t weight, uint64_t *count);

#endif
