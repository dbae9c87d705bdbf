/* The compiler's vector types, at the width that this file is being built for. The portable width
 * becomes SSE2, NEON or WebAssembly SIMD where there is one, and plain words elsewhere. */
#ifndef DOUSE_ARCH_KERNELS_LANES_H
#define DOUSE_ARCH_KERNELS_LANES_H

#include <stdint.h>
#include <string.h>

#ifndef LANE_BYTES
#define LANE_BYTES 16
#define KERNEL_BUILD portable
#endif

/* A kernel that bench_vectors finds quicker at the width of AVX2 says so before it includes this.
 * It still has the further registers of AVX-512. */
#if defined(HALF_WIDTH_IS_QUICKER) && defined(__AVX512F__)
#undef LANE_BYTES
#define LANE_BYTES 32
#endif

#define KERNEL_JOIN(name, build) name##_##build
#define KERNEL_NAME(name, build) KERNEL_JOIN(name, build)
#define KERNELS(name) KERNEL_NAME(name, KERNEL_BUILD)

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { LANES_16 = LANE_BYTES / 2, LANES_32 = LANE_BYTES / 4, LANES_64 = LANE_BYTES / 8 };

/* Each type comes with load_NAME() and store_NAME(), which need no alignment. */
#define DEFINE_LANES(Type, name, scalar)                                                           \
    typedef scalar Type __attribute__((vector_size(LANE_BYTES)));                                  \
    ALWAYS_INLINE Type load_##name(const void *from) {                                             \
        Type lanes;                                                                                \
        memcpy(&lanes, from, sizeof lanes);                                                        \
        return lanes;                                                                              \
    }                                                                                              \
    ALWAYS_INLINE void store_##name(void *to, Type lanes) {                                        \
        memcpy(to, &lanes, sizeof lanes);                                                          \
    }

DEFINE_LANES(U8s, u8s, uint8_t)
DEFINE_LANES(U16s, u16s, uint16_t)
DEFINE_LANES(I16s, i16s, int16_t)
DEFINE_LANES(U32s, u32s, uint32_t)
DEFINE_LANES(I32s, i32s, int32_t)
DEFINE_LANES(U64s, u64s, uint64_t)

#endif
