// The yardstick: Rowsieve's hot loops in C, with no bounds checks, for AVX2 or AVX-512.
//   gcc -O3 -march=native jmh/limit.c -o jmh/target/limit && jmh/target/limit
// Each line is: case, parameters, ns a row (the best of 40 passes over 2^20 rows, in batches of 4,096, to row ids).
// Every kernel is checked against its plain definition first.
#include <immintrin.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ROWS (1 << 20)
#define BATCH 4096
#define CHUNK 512

#ifdef __AVX512F__
#define LANES 16
#else
#define LANES 8
#endif
typedef int32_t ints __attribute__((vector_size(4 * LANES), aligned(4)));
#define AT(array, i) (*(ints *)((array) + (i)))

static ints lane_numbers;
static int32_t set_bits[256][8];
static uint64_t keys[ROWS];
static int32_t row_ids[BATCH + 64];

#ifdef __AVX512F__
static inline ints gather(const void *words, ints at) { return (ints)_mm512_i32gather_epi32((__m512i)at, words, 4); }
static inline unsigned low_bits(ints v) { return _mm512_test_epi32_mask((__m512i)v, _mm512_set1_epi32(1)); }
static inline ints compress(ints v, unsigned mask) { return (ints)_mm512_maskz_compress_epi32(mask, (__m512i)v); }
#else
static inline ints gather(const void *words, ints at) { return (ints)_mm256_i32gather_epi32(words, (__m256i)at, 4); }
static inline unsigned low_bits(ints v) { return _mm256_movemask_ps((__m256)(v << 31)); }
static inline ints compress(ints v, unsigned mask) { return (ints)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)AT(set_bits[mask], 0)); }
#endif

static uint64_t scramble(uint64_t i) { uint64_t z = (i + 1) * 0x9e3779b97f4a7c15; return (z ^ z >> 30) * 0xbf58476d1ce4e5b9; }
static uint64_t below(uint64_t bound) { static uint64_t n = 1ull << 40; return (scramble(n++) >> 20) % bound; }
static inline uint32_t rotl32(uint32_t x, int r) { return x << r | x >> (32 - r); }
static inline uint64_t rotl64(uint64_t x, int r) { return x << r | x >> (64 - r); }

static inline uint32_t murmur(uint64_t key, uint32_t h) {
    h = rotl32(h ^ rotl32((uint32_t)key * 0xcc9e2d51, 15) * 0x1b873593, 13) * 5 + 0xe6546b64;
    h = (rotl32(h ^ rotl32((uint32_t)(key >> 32) * 0xcc9e2d51, 15) * 0x1b873593, 13) * 5 + 0xe6546b64) ^ 8;
    h = (h ^ h >> 16) * 0x85ebca6b;
    h = (h ^ h >> 13) * 0xc2b2ae35;
    return h ^ h >> 16;
}

static inline uint64_t xxh64(uint64_t key) {
    uint64_t h = (0x27D4EB2F165667C5 + 8) ^ rotl64(key * 0xC2B2AE3D27D4EB4F, 31) * 0x9E3779B185EBCA87;
    h = rotl64(h, 27) * 0x9E3779B185EBCA87 + 0x85EBCA77C2B2AE63;
    h = (h ^ h >> 33) * 0xC2B2AE3D27D4EB4F;
    h = (h ^ h >> 29) * 0x165667B19E3779F9;
    return h ^ h >> 32;
}

static uint32_t *bits;
static uint32_t bit_count;
static int hash_count = 5;

// Spark V1 at a power-of-two size: one bit a round, and the survivors packed after each.
static int spark_one(uint64_t key, int put) {
    uint32_t sum = murmur(key, 0), step = murmur(key, sum), all = 1;
    for (int round = 0; round < hash_count; round++) {
        int32_t x = sum += step;
        x = (x ^ x >> 31) & (bit_count - 1);
        bits[x >> 5] |= (uint32_t)put << (x & 31);
        all &= bits[x >> 5] >> (x & 31);
    }
    return all;
}

static int spark_batch(const uint64_t *batch) {
    static int32_t sums[CHUNK + 16], steps[CHUNK + 16], verdicts[CHUNK];
    int kept = 0;
    for (int first = 0; first < BATCH; first += CHUNK) {
        int32_t *rows = row_ids + kept;
        for (int i = 0; i < CHUNK; i++) sums[i] = murmur(batch[first + i], 0);
        for (int i = 0; i < CHUNK; i++) steps[i] = murmur(batch[first + i], sums[i]), rows[i] = first + i;
        int live = CHUNK;
        for (int round = 0; round < hash_count; round++) {
            for (int i = 0; i < live; i += LANES) {
                ints sum = AT(sums, i) += AT(steps, i), x = (sum ^ sum >> 31) & (int32_t)(bit_count - 1);
                verdicts[i / LANES] = low_bits(gather(bits, x >> 5) >> (x & 31));
            }
            if (live % LANES) verdicts[live / LANES] &= (1 << live % LANES) - 1;
            int packed = 0;
            for (int i = 0; i < live; i += LANES) {
                unsigned mask = verdicts[i / LANES];
                AT(sums, packed) = compress(AT(sums, i), mask);
                AT(steps, packed) = compress(AT(steps, i), mask);
                AT(rows, packed) = compress(AT(rows, i), mask);
                packed += __builtin_popcount(mask);
            }
            live = packed;
        }
        kept += live;
    }
    return kept;
}

// Parquet's split-block filter.
static inline __m256i block_mask(uint32_t hash) {
    __m256i salts = _mm256_setr_epi32(0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31);
    return _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_srli_epi32(_mm256_mullo_epi32(_mm256_set1_epi32(hash), salts), 27));
}
static inline __m256i *block_of(uint64_t hash) { return (__m256i *)bits + ((hash >> 32) * (bit_count / 256) >> 32); }

static int parquet_one(uint64_t key, int put) {
    uint64_t hash = xxh64(key);
    if (put) *block_of(hash) |= block_mask(hash);
    return _mm256_testc_si256(*block_of(hash), block_mask(hash));
}

static int parquet_batch(const uint64_t *batch) {
    static uint64_t hashes[CHUNK];
    static int32_t found[CHUNK];
    const __m256i *blocks = (__m256i *)bits;
    uint64_t block_count = bit_count / 256;
    int kept = 0;
    for (int first = 0; first < BATCH; first += CHUNK) {
        for (int i = 0; i < CHUNK; i++) hashes[i] = xxh64(batch[first + i]);
        for (int i = 0; i < CHUNK; i++) found[i] = _mm256_testc_si256(blocks[(hashes[i] >> 32) * block_count >> 32], block_mask(hashes[i]));
        for (int i = 0; i < CHUNK; i += LANES) {
            unsigned mask = low_bits(AT(found, i));
            AT(row_ids, kept) = compress(lane_numbers + first + i, mask);
            kept += __builtin_popcount(mask);
        }
    }
    return kept;
}

// An exact bitmap over a range of keys; its last bit stays clear for the keys outside.
static int bitmap_one(uint64_t key, int put) {
    if (put) bits[key >> 5] |= 1u << (key & 31);
    return key < bit_count && bits[key >> 5] >> (key & 31) & 1;
}

static int bitmap_batch(const uint64_t *batch) {
    static int32_t positions[CHUNK];
    uint64_t last = bit_count - 1;
    int kept = 0;
    for (int first = 0; first < BATCH; first += CHUNK) {
        for (int i = 0; i < CHUNK; i++) positions[i] = batch[first + i] < last ? batch[first + i] : last;
        for (int i = 0; i < CHUNK; i += LANES) {
            unsigned mask = low_bits(gather(bits, AT(positions, i) >> 5) >> (AT(positions, i) & 31));
            AT(row_ids, kept) = compress(lane_numbers + first + i, mask);
            kept += __builtin_popcount(mask);
        }
    }
    return kept;
}

// An exact set: a word of the directory leads a key's hash to the one entry that it can be (docs/join-format.md).
static uint64_t *directory, *set_keys;
static int index_bits;

static inline uint64_t spread(uint64_t key) {
    uint64_t h = key + 0x9E3779B97F4A7C15;
    h = (h ^ h >> 30) * 0xBF58476D1CE4E5B9;
    return (h ^ h >> 27) * 0x94D049BB133111EB;
}
static inline uint64_t word_of(uint64_t hash) { return hash >> (48 - index_bits) & ((1ull << index_bits) - 1); }
static inline uint64_t entry_of(uint64_t hash, uint64_t word) {
    int64_t from_own = (word & ~0ull << 32) << (hash >> (word & 63) & 31);
    return ((word >> 8 & 0xffffff) + __builtin_popcountll(from_own) - 1) & from_own >> 63;
}

// Every shift is tried, so that no word is left to spill.
static void make_set(int items) {
    for (index_bits = 0; 2 << index_bits < items;) index_bits++;
    directory = calloc(1 << index_bits, 8), set_keys = calloc(items, 8);
    for (int left = 1; left;) {
        left = 0;
        for (int i = 0; i < 1 << index_bits; i++) directory[i] &= 63;
        for (int i = 0; i < items; i++) {
            uint64_t hash = spread(scramble(i)), *word = directory + word_of(hash), bit = 1ull << 63 >> (hash >> (*word & 63) & 31);
            *word |= *word & bit ? 64 : bit;
        }
        for (int i = 0; i < 1 << index_bits; i++)
            if (directory[i] & 64) directory[i] = (directory[i] + 1) & 63, left = 1;
    }
    for (uint64_t i = 0, entries = 0; i < 1 << index_bits; entries += __builtin_popcountll(directory[i++] >> 32)) directory[i] |= entries << 8;
    for (int i = 0; i < items; i++) set_keys[entry_of(spread(scramble(i)), directory[word_of(spread(scramble(i)))])] = scramble(i);
}

static int set_batch(const uint64_t *batch) {
    static uint64_t hashes[CHUNK];
    static int32_t found[CHUNK];
    const uint64_t *restrict words = directory, *restrict held = set_keys;
    int kept = 0;
    for (int first = 0; first < BATCH; first += CHUNK) {
        for (int i = 0; i < CHUNK; i++) hashes[i] = spread(batch[first + i]);
        for (int i = 0; i < CHUNK; i++) hashes[i] = entry_of(hashes[i], words[word_of(hashes[i])]);
        for (int i = 0; i < CHUNK; i++) found[i] = held[hashes[i]] == batch[first + i];
        for (int i = 0; i < CHUNK; i += LANES) {
            unsigned mask = low_bits(AT(found, i));
            AT(row_ids, kept) = compress(lane_numbers + first + i, mask);
            kept += __builtin_popcount(mask);
        }
    }
    return kept;
}

static uint64_t range_low, range_span;

static int range_batch(const uint64_t *batch) {
    int kept = 0;
    for (int first = 0; first < BATCH; first += LANES) {
#ifdef __AVX512F__
#define HALF(at) _mm512_cmple_epu64_mask(_mm512_sub_epi64(_mm512_loadu_si512(at), _mm512_set1_epi64(range_low)), _mm512_set1_epi64(range_span))
#else
#define HALF(at) (15 ^ _mm256_movemask_pd((__m256d)_mm256_cmpgt_epi64(_mm256_loadu_si256((const __m256i *)(at)) + (int64_t)((1ull << 63) - range_low), _mm256_set1_epi64x(range_span + (1ull << 63)))))
#endif
        unsigned mask = HALF(batch + first) | HALF(batch + first + LANES / 2) << LANES / 2;
        AT(row_ids, kept) = compress(lane_numbers + first, mask);
        kept += __builtin_popcount(mask);
    }
    return kept;
}

static double now(void) { struct timespec t; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); return t.tv_sec * 1e9 + t.tv_nsec; }

static void time_passes(const char *name, int (*batch)(const uint64_t *), long expected, int items, int hits) {
    double best = 1e18;
    for (int pass = 0; pass < 40; pass++) {
        long kept = 0;
        double start = now();
        for (int at = 0; at < ROWS; at += BATCH) kept += batch(keys + at);
        double took = now() - start;
        if (kept != expected) { fprintf(stderr, "%s keeps other rows than its definition\n", name); exit(1); }
        if (took < best) best = took;
    }
    printf("%s\titems=%d,hits=%d\t%.3f\n", name, items, hits, best / ROWS);
}

static void measure_set(int items, int hits) {
    make_set(items);
    long expected = 0;
    for (int i = 0; i < ROWS; i++) {
        int hit = below(100) < hits;
        keys[i] = scramble(hit ? below(items) : items + i);
        expected += hit;
    }
    time_passes("set-probe", set_batch, expected, items, hits);
    free(directory), free(set_keys);
}

static void measure_range(int hits) {
    range_low = 100000000, range_span = 10000000ull * hits;
    long expected = 0;
    for (int i = 0; i < ROWS; i++) keys[i] = below(1000000000), expected += keys[i] >= range_low && keys[i] <= range_low + range_span;
    time_passes("long-range", range_batch, expected, 0, hits);
}

static void measure(const char *name, int (*one)(uint64_t, int), int (*batch)(const uint64_t *), int items, double bits_per_item, int hits) {
    int dense = one == bitmap_one;
    for (bit_count = 256; bit_count < items * bits_per_item;) bit_count *= 2;
    bits = memset(aligned_alloc(64, bit_count / 8), 0, bit_count / 8);
    for (int i = 0; i < items; i++) one(dense ? 8ull * i : scramble(i), 1);
    long expected = 0;
    for (int i = 0; i < ROWS; i++) {
        int hit = below(100) < hits;
        keys[i] = dense ? 8 * below(items) + !hit : scramble(hit ? below(items) : items + i);
        expected += one(keys[i], 0);
    }
    time_passes(name, batch, expected, items, hits);
    free(bits);
}

int main(void) {
    for (int lane = 0; lane < LANES; lane++) lane_numbers[lane] = lane;
    for (int mask = 0; mask < 256; mask++)
        for (int lane = 0, n = 0; lane < 8; lane++)
            if (mask >> lane & 1) set_bits[mask][n++] = lane;
    for (int items = 10000; items <= 1000000; items *= 10)
        for (int hits = 5; hits <= 50; hits += 45) {
            measure("spark-probe", spark_one, spark_batch, items, 7.3, hits);
            measure("parquet-probe", parquet_one, parquet_batch, items, 9.7, hits);
            measure("bitmap-probe", bitmap_one, bitmap_batch, items, 8, hits);
        }
    for (int items = 10; items <= 100000; items *= 100)
        for (int hits = 5; hits <= 50; hits += 45) measure_set(items, hits);
    for (int hits = 5; hits <= 50; hits += 45) measure_range(hits);
}
