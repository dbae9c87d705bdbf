/* A sighting is a board as it appears in a picture: where its cells are, and which look alike.
 * What each look means is a later step. Finding one goes through the files of this folder:
 *
 *     pixels -> blobs -> lattices -> survey of sites -> extent -> looks -> the best sighting */
#ifndef DOUSE_VISION_SIGHTING_H
#define DOUSE_VISION_SIGHTING_H

#include "vision/clusters.h"
#include "vision/survey.h"

/* Why a sighting might be wrong. Each becomes a warning. */
typedef enum Doubt {
    DOUBT_EXTENT = 1,  /* the board may have more or fewer rows or columns */
    DOUBT_UNSEEN = 2,  /* unlit cells look like the background, so only lit ones show its extent */
    DOUBT_RIVAL = 4,   /* something else in the picture is nearly as good a board */
    DOUBT_BLURRED = 8, /* the looks run into each other */
    DOUBT_MARKS = 16,  /* cells of one look differ in ways that might be states */
    DOUBT_ONE_LOOK = 32, /* all cells look alike */
} Doubt;

enum { LOOK_HOLE = -1 };

/* A cell whose doubt is above this is named in a warning. */
#define DOUBTFUL 0.45F

typedef struct SeenCell {
    int i, j;
    const Site *site;
    int look;    /* or LOOK_HOLE */
    float doubt; /* 0 if it is typical of its look, and 1 if it is as near to another */
} SeenCell;

typedef struct Sighting {
    Lattice lattice;
    Survey survey;
    size_t rows, count;
    size_t row_lengths[MAX_PICTURE_SIDE];
    SeenCell *cells; /* in reading order, holes included */
    size_t looks;
    float clarity;   /* of the looks, as in a Clustering */
    unsigned doubts; /* a sum of Doubt values */
} Sighting;

typedef enum WantedShape { WANT_ANY_SHAPE, WANT_SQUARES, WANT_HEXAGONS } WantedShape;

/* What the user has said. Zero is "not said". */
typedef struct SightingHints {
    WantedShape shape;
    int rows, columns;
    size_t states;
    size_t spare_looks; /* how many looks may be no state */
    bool has_corners;
    ImagePoint corners[4];
} SightingHints;

/* Returns DOUSE_BAD_INPUT if the picture holds no such board. */
Status find_sighting(Arena *arena, Image image, const SightingHints *hints, Sighting *sighting,
                     Error *error);

/* The steps of that. The first two fill in the cells, and leave none if there is no board. */
Status find_extent(Arena *arena, const SightingHints *hints, Sighting *sighting);
/* For a lattice whose range is the board: all of it, or the hexagon inside it. */
Status take_whole_range(Arena *arena, Sighting *sighting);
Status find_looks(Arena *arena, const SightingHints *hints, Sighting *sighting);

#endif
