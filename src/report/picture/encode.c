#include "report/picture/encode.h"

#include <png.h>
#include <string.h>

enum { INKS = 64, CHANNELS = 3, BINS = 1 << 15 };

/* The pixels whose colours agree in the top five bits of each channel. */
struct bin {
    int64_t count;
    int64_t sums[CHANNELS];
    uint8_t mean[CHANNELS];
    uint8_t ink; /* the nearest chosen so far */
    int error;   /* the square of how far that is */
};

typedef LIST(struct bin *) bin_list;

static int bin_of(uint32_t pixel)
{
    return (int)((pixel >> 9 & 0x7c00) | (pixel >> 6 & 0x3e0) | (pixel >> 3 & 0x1f));
}

/* Where the pixels that are like the one at `start` end. */
static int end_of_like(const uint32_t *pixels, int start, int size)
{
    uint32_t pixel = pixels[start];
    int end = start + 1;

    while (end < size && pixels[end] == pixel)
        end++;
    return end;
}

static void count_pixels(struct bin *bins, struct pixels band)
{
    int size = band.width * band.height;

    for (int start = 0, end = 0; start < size; start = end) {
        uint32_t pixel = band.at[start];
        struct bin *bin = &bins[bin_of(pixel)];

        end = end_of_like(band.at, start, size);
        bin->count += end - start;
        for (int i = 0; i < CHANNELS; i++)
            bin->sums[i] += (int64_t)(pixel >> (16 - 8 * i) & 255) * (end - start);
    }
}

static bin_list used_bins(struct arena *arena, struct bin *bins)
{
    bin_list used = {0};

    for (struct bin *bin = bins; bin < bins + BINS; bin++) {
        if (!bin->count)
            continue;
        for (int i = 0; i < CHANNELS; i++)
            bin->mean[i] = (uint8_t)((bin->sums[i] + bin->count / 2) / bin->count);
        bin->error = CHANNELS * 256 * 256;
        list_add(arena, &used, bin);
    }
    return used;
}

/*
 * Each ink is the colour that those before it serve worst, so broad colours are kept as they are.
 */
static int choose_inks(bin_list used, uint8_t inks[INKS][CHANNELS])
{
    for (int count = 0; count < INKS; count++) {
        const struct bin *worst = NULL;

        EACH (bin, used)
            if (bin->error * bin->count > (worst ? worst->error * worst->count : 0))
                worst = bin;
        if (!worst)
            return count;
        for (int i = 0; i < CHANNELS; i++)
            inks[count][i] = worst->mean[i];
        EACH (bin, used) {
            int error = 0;

            for (int i = 0; i < CHANNELS; i++)
                error += (bin->mean[i] - inks[count][i]) * (bin->mean[i] - inks[count][i]);
            if (error < bin->error) {
                bin->error = error;
                bin->ink = (uint8_t)count;
            }
        }
    }
    return INKS;
}

/* Returns the end of what it wrote. */
static uint8_t *put_inks(uint8_t *indexed, const struct bin *bins, struct pixels band)
{
    int size = band.width * band.height;

    for (int start = 0, end = 0; start < size; start = end) {
        end = end_of_like(band.at, start, size);
        memset(indexed + start, bins[bin_of(band.at[start])].ink, (size_t)(end - start));
    }
    return indexed + size;
}

bool encode_png(struct arena *arena, const struct pixels *bands, int count, struct bytes *png,
                struct error *err)
{
    struct bin *bins = arena_array(arena, BINS, sizeof *bins);
    uint8_t inks[INKS][CHANNELS];
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)bands->width,
                       .format = PNG_FORMAT_RGB_COLORMAP};

    for (int i = 0; i < count; i++) {
        count_pixels(bins, bands[i]);
        image.height += (png_uint_32)bands[i].height;
    }
    image.colormap_entries = (png_uint_32)choose_inks(used_bins(arena, bins), inks);

    uint8_t *indexed = arena_array(arena, image.width, image.height);
    uint8_t *next = indexed;
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *file = arena_alloc(arena, length);

    for (int i = 0; i < count; i++)
        next = put_inks(next, bins, bands[i]);
    if (!png_image_write_to_memory(&image, file, &length, false, indexed, 0, inks))
        return fail(err, "cannot make the PNG: %s", image.message);
    *png = (struct bytes){file, length};
    return true;
}
