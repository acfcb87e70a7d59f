// 128-bit integers, for counts and sums that pass 64 bits. They need 16-byte alignment, which userdata lacks.
#ifndef LOSHU_BASE_WIDE_H
#define LOSHU_BASE_WIDE_H

#include <stdint.h>

__extension__ typedef unsigned __int128 Wide;
__extension__ typedef __int128 SignedWide;

#endif
