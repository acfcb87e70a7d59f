#include "base/cpu.h"

#include <stdlib.h>

bool cpu_has_avx2(void) {
#if CPU_X86
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt") && !getenv("LOSHU_PORTABLE");
#else
    return false;
#endif
}
