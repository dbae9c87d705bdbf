#include "arch/merging.h"

#include "arch/kernels/lanes.h"
#include "base/numbers.h"

/* Compilers do not find saturating arithmetic by themselves, so it is named for each processor. */
#if defined(__AVX512BW__) && LANE_BYTES == 64
#include <immintrin.h>
#define NATIVE(size, operation, a, b)                                                              \
    (U64s)((size) == 1 ? _mm512_##operation##_epu8((__m512i)(a), (__m512i)(b))                     \
                       : _mm512_##operation##_epu16((__m512i)(a), (__m512i)(b)))
#elif defined(__AVX2__) && LANE_BYTES == 32
#include <immintrin.h>
#define NATIVE(size, operation, a, b)                                                              \
    (U64s)((size) == 1 ? _mm256_##operation##_epu8((__m256i)(a), (__m256i)(b))                     \
                       : _mm256_##operation##_epu16((__m256i)(a), (__m256i)(b)))
#elif defined(__SSE2__) && LANE_BYTES == 16
#include <emmintrin.h>
#elif defined(__wasm_simd128__) && LANE_BYTES == 16
#include <wasm_simd128.h>
#endif

enum { VECTORS = ENTRY_BYTES / LANE_BYTES };

#define EACH_VECTOR(k) _Pragma("GCC unroll 4") for (size_t k = 0; (k) < VECTORS; (k)++)

/* `size`, the bytes of a cost, is a constant wherever these are inlined. */
ALWAYS_INLINE U64s lesser(U64s a, U64s b, unsigned size) {
#ifdef NATIVE
    return NATIVE(size, min, a, b);
#elif defined(__SSE2__) && LANE_BYTES == 16
    return size == 1 ? (U64s)_mm_min_epu8((__m128i)a, (__m128i)b)
                     : (U64s)((U16s)a - (U16s)_mm_subs_epu16((__m128i)a, (__m128i)b));
#elif defined(__wasm_simd128__) && LANE_BYTES == 16
    return (U64s)(size == 1 ? wasm_u8x16_min((v128_t)a, (v128_t)b)
                            : wasm_u16x8_min((v128_t)a, (v128_t)b));
#else
    const U64s below = size == 1 ? (U64s)((U8s)a < (U8s)b) : (U64s)((U16s)a < (U16s)b);
    return (a & below) | (b & ~below);
#endif
}

ALWAYS_INLINE U64s add(U64s a, U64s b, unsigned size) {
#ifdef NATIVE
    return NATIVE(size, adds, a, b);
#elif defined(__SSE2__) && LANE_BYTES == 16
    return (U64s)(size == 1 ? _mm_adds_epu8((__m128i)a, (__m128i)b)
                            : _mm_adds_epu16((__m128i)a, (__m128i)b));
#elif defined(__wasm_simd128__) && LANE_BYTES == 16
    return (U64s)(size == 1 ? wasm_u8x16_add_sat((v128_t)a, (v128_t)b)
                            : wasm_u16x8_add_sat((v128_t)a, (v128_t)b));
#else
    /* ~a is the room that is left in each lane, so nothing carries into the next. */
    return a + lesser(b, ~a, size);
#endif
}

#define EACH_BOUND(k, size)                                                                        \
    _Pragma("GCC unroll 8") for (size_t k = 0; (k) < 2 * VECTORS / (size); (k)++)

ALWAYS_INLINE void raise_bounds(U64s *bounds, const U64s *entry, unsigned size) {
    EACH_VECTOR(k) {
        bounds[k] = add(bounds[k], size == 1 ? (U64s)((U16s)entry[k] & UINT8_MAX) : entry[k], 2);
        if (size == 1)
            bounds[VECTORS + k] = add(bounds[VECTORS + k], (U64s)((U16s)entry[k] >> 8), 2);
    }
}

ALWAYS_INLINE void load_bounds(U64s *bounds, const void *from, unsigned size) {
    EACH_BOUND(k, size) {
        bounds[k] = load_u64s((const char *)from + k * LANE_BYTES);
    }
}

/* Returns whether any is below its limit. */
ALWAYS_INLINE bool store_bounds(const U64s *bounds, void *to, const LaneBounds *limits,
                                unsigned size) {
    U64s below = {0};
    EACH_BOUND(k, size) {
        const U64s limit = load_u64s(limits->lanes + k * LANES_16);
        below |= lesser(bounds[k], limit, 2) ^ limit;
        store_u64s((char *)to + k * LANE_BYTES, bounds[k]);
    }
    uint64_t any = 0;
    for (size_t word = 0; word < LANES_64; word++)
        any |= below[word];
    return any != 0;
}

/* No lane of `a` is below that of `b`. */
ALWAYS_INLINE U64s subtract(U64s a, U64s b) {
    return a - b;
}

/* Turns are read back at once, which would stall on the upper half of a 512-bit store. */
enum { TURN_BYTES = LANE_BYTES >> (LANE_BYTES > 32) };
typedef int16_t Turns __attribute__((vector_size(TURN_BYTES)));

ALWAYS_INLINE void turn_tables(const MergeStep *step, bool first, char *memory) {
    const size_t bytes = step->turn_count * sizeof(uint16_t);
    const char *from = memory + (first ? step->turns_before : step->turns);
    const char *moves = (const char *)step->moves, *circles = (const char *)step->circles;
    char *to = memory + step->turns;
    for (size_t at = 0; at < bytes; at += TURN_BYTES) {
        Turns turns, move, circle;
        memcpy(&turns, from + at, TURN_BYTES);
        if (!first) {
            memcpy(&move, moves + at, TURN_BYTES);
            memcpy(&circle, circles + at, TURN_BYTES);
            turns += move - circle;
            turns += circle & turns >> 15;
        }
        memcpy(to + at, &turns, TURN_BYTES);
    }
}

/* Where a step has come to. */
typedef struct MergeCursor {
    const char *memory;
    const uint16_t *rotations, *turns;
    const TableSource *sources;
    char *to;
    U64s bound[2 * VECTORS];
} MergeCursor;

/* Small tables are summed in registers, and the others a chunk at a time. */
enum { MOST_HELD = 9, CHUNK = 4 };

#define EACH_ENTRY(e, count) _Pragma("GCC unroll 9") for (size_t e = 0; (e) < (count); (e)++)

ALWAYS_INLINE void add_source(const MergeCursor *at, size_t source, size_t entries, size_t first,
                              size_t count, U64s (*sums)[VECTORS], bool starts, unsigned size) {
    const char *table = at->memory + at->sources[source].place;
    const uint16_t *rotation =
        at->rotations + at->sources[source].rotation + at->turns[source] * entries + first;
    EACH_ENTRY(e, count) {
        EACH_VECTOR(k) {
            const U64s entry = load_u64s(table + rotation[e] + k * LANE_BYTES);
            sums[e][k] = starts ? entry : add(sums[e][k], entry, size);
        }
    }
}

/* Sums `count` entries from `first` on, and lowers `least` to them. */
ALWAYS_INLINE void sum_entries(const MergeCursor *at, size_t sources, size_t entries, size_t first,
                               size_t count, U64s (*sums)[VECTORS], U64s *least, unsigned size) {
    add_source(at, 0, entries, first, count, sums, true, size);
    for (size_t source = 1; source < sources; source++)
        add_source(at, source, entries, first, count, sums, false, size);
    EACH_ENTRY(e, count) {
        EACH_VECTOR(k) {
            least[k] = e + first == 0 ? sums[e][k] : lesser(least[k], sums[e][k], size);
        }
    }
}

ALWAYS_INLINE void end_table(MergeCursor *at, size_t sources, size_t entries, const U64s *least,
                             unsigned size) {
    raise_bounds(at->bound, least, size);
    at->to += entries * ENTRY_BYTES;
    at->sources += sources;
    at->turns += sources;
}

ALWAYS_INLINE void merge_small(MergeCursor *at, TableRun run, size_t entries, unsigned size) {
    for (; run.tables > 0; run.tables--) {
        U64s sums[MOST_HELD][VECTORS], least[VECTORS] = {0};
        sum_entries(at, run.sources, entries, 0, entries, sums, least, size);
        EACH_ENTRY(e, entries) {
            EACH_VECTOR(k) {
                store_u64s(at->to + e * ENTRY_BYTES + k * LANE_BYTES,
                           subtract(sums[e][k], least[k]));
            }
        }
        end_table(at, run.sources, entries, least, size);
    }
}

/* The last chunk of a table overlaps the one before. */
ALWAYS_INLINE void merge_large(MergeCursor *at, TableRun run, unsigned size) {
    for (; run.tables > 0; run.tables--) {
        U64s sums[CHUNK][VECTORS], least[VECTORS] = {0};
        for (size_t next = 0; next < run.entries; next += CHUNK) {
            const size_t first = MIN(next, run.entries - CHUNK);
            sum_entries(at, run.sources, run.entries, first, CHUNK, sums, least, size);
            EACH_ENTRY(e, CHUNK) {
                EACH_VECTOR(k) {
                    store_u64s(at->to + (first + e) * ENTRY_BYTES + k * LANE_BYTES, sums[e][k]);
                }
            }
        }
        for (char *entry = at->to; entry < at->to + (size_t)run.entries * ENTRY_BYTES;
             entry += ENTRY_BYTES)
            EACH_VECTOR(k) {
                store_u64s(entry + k * LANE_BYTES,
                           subtract(load_u64s(entry + k * LANE_BYTES), least[k]));
            }
        end_table(at, run.sources, run.entries, least, size);
    }
}

/* The commonest shape of all: two tables of two entries, which need no list of rotations. */
ALWAYS_INLINE void merge_pairs(MergeCursor *at, size_t tables, unsigned size) {
    for (; tables > 0; tables--) {
        const char *one = at->memory + at->sources[0].place,
                   *other = at->memory + at->sources[1].place;
        const size_t one_turn = (size_t)at->turns[0] * ENTRY_BYTES,
                     other_turn = (size_t)at->turns[1] * ENTRY_BYTES;
        U64s least[VECTORS];
        EACH_VECTOR(k) {
            const size_t part = k * LANE_BYTES;
            const U64s even =
                add(load_u64s(one + one_turn + part), load_u64s(other + other_turn + part), size);
            const U64s odd = add(load_u64s(one + (one_turn ^ ENTRY_BYTES) + part),
                                 load_u64s(other + (other_turn ^ ENTRY_BYTES) + part), size);
            least[k] = lesser(even, odd, size);
            store_u64s(at->to + part, subtract(even, least[k]));
            store_u64s(at->to + ENTRY_BYTES + part, subtract(odd, least[k]));
        }
        end_table(at, 2, 2, least, size);
    }
}

/* The number of entries is a constant in each case. */
ALWAYS_INLINE void merge_run(MergeCursor *at, TableRun run, unsigned size) {
#define SMALL_CASE(count)                                                                          \
    case count:                                                                                    \
        merge_small(at, run, count, size);                                                         \
        break
    switch (run.entries) {
        SMALL_CASE(1);
        SMALL_CASE(2);
        SMALL_CASE(3);
#if LANE_BYTES > 16
        SMALL_CASE(4);
        SMALL_CASE(5);
#endif
#if LANE_BYTES > 32
        SMALL_CASE(6);
        SMALL_CASE(7);
        SMALL_CASE(8);
        SMALL_CASE(9);
#endif
    default:
        merge_large(at, run, size);
    }
}

ALWAYS_INLINE bool merge(const MergeStep *step, bool first, char *memory, const LaneBounds *limits,
                         unsigned size) {
    turn_tables(step, first, memory);
    MergeCursor at = {.memory = memory,
                      .rotations = step->rotations,
                      .turns = (const uint16_t *)(const void *)(memory + step->turns) +
                               step->first_source,
                      .sources = step->sources,
                      .to = memory + step->tables};
    load_bounds(at.bound, memory + step->bound_before, size);
    for (const TableRun *run = step->runs, *end = run + step->run_count; run < end; run++) {
        if (run->entries == 2 && run->sources == 2 && step->simple_pairs)
            merge_pairs(&at, run->tables, size);
        else if (LANE_BYTES > 16 && run->entries == 3 && run->sources == 3)
            merge_small(&at, (TableRun){run->tables, 3, 3}, 3, size);
        else
            merge_run(&at, *run, size);
    }
    return store_bounds(at.bound, memory + step->bound, limits, size);
}

/* Leaves in `least` the last entry that it wrote. */
ALWAYS_INLINE void minimise_run(const uint32_t *pair, size_t tables, size_t entries,
                                const char *from, char *to, U64s *least, unsigned size) {
    for (; tables > 0; tables--, to += ENTRY_BYTES, pair += 2 * entries) {
        EACH_VECTOR(k) {
            least[k] = ~(U64s){0};
        }
        EACH_ENTRY(e, entries) {
            EACH_VECTOR(k) {
                const U64s sum = add(load_u64s(from + pair[2 * e] + k * LANE_BYTES),
                                     load_u64s(from + pair[2 * e + 1] + k * LANE_BYTES), size);
                least[k] = lesser(least[k], sum, size);
            }
        }
        EACH_VECTOR(k) {
            store_u64s(to + k * LANE_BYTES, least[k]);
        }
    }
}

ALWAYS_INLINE bool minimise(const LeastSums *sums, const char *from, char *to, LaneBounds *bound,
                            const LaneBounds *limits, unsigned size) {
    const uint32_t *pair = sums->pairs;
    U64s least[VECTORS] = {0};
    for (const TableRun *run = sums->runs, *end = run + sums->run_count; run < end; run++) {
        const size_t tables = run->tables, entries = run->entries;
#define FEW_CASE(count)                                                                            \
    case count:                                                                                    \
        minimise_run(pair, tables, count, from, to, least, size);                                  \
        break
        switch (LANE_BYTES > 16 ? entries : 0) {
            FEW_CASE(1);
            FEW_CASE(2);
            FEW_CASE(3);
            FEW_CASE(4);
            FEW_CASE(5);
        default:
            minimise_run(pair, tables, entries, from, to, least, size);
        }
        pair += 2 * tables * entries;
        to += tables * ENTRY_BYTES;
    }
    U64s total[2 * VECTORS];
    load_bounds(total, bound, size);
    raise_bounds(total, least, size);
    return store_bounds(total, bound, limits, size);
}

#define DEFINE_KERNELS(size)                                                                       \
    static bool merge_##size(const MergeStep *step, bool first, char *memory,                      \
                             const LaneBounds *limits) {                                           \
        return merge(step, first, memory, limits, size);                                           \
    }                                                                                              \
    static bool minimise_##size(const LeastSums *sums, const char *from, char *to,                 \
                                LaneBounds *bound, const LaneBounds *limits) {                     \
        return minimise(sums, from, to, bound, limits, size);                                      \
    }

DEFINE_KERNELS(1)
DEFINE_KERNELS(2)

const MergingKernels KERNELS(merging_kernels) = {{merge_1, merge_2}, {minimise_1, minimise_2}};
