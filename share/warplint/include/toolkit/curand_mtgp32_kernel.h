// Clang includes this header, which a toolkit without cuRAND lacks.
#if __has_include_next(<curand_mtgp32_kernel.h>)
#include_next <curand_mtgp32_kernel.h>
#endif
