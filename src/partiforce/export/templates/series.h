$arrays

/* Each channel's Chebyshev series. A group of terms shares its degree in the first coordinate. */
static inline void ${p}series(
    const double coordinate[$coordinates], double channel[$channels])
{
    double chebyshev[$coordinates][$degree + 1], shape[$shapes];
    for (int axis = 0; axis < $coordinates; ++axis) {
        chebyshev[axis][0] = 1;
        chebyshev[axis][1] = coordinate[axis];
    }
    for (int n = 2; n <= $degree; ++n)
        for (int axis = 0; axis < $coordinates; ++axis)
            chebyshev[axis][n] =
                2 * coordinate[axis] * chebyshev[axis][n - 1] - chebyshev[axis][n - 2];
    for (int n = 0; n < $shapes; ++n)
        shape[n] = $shape;
    for (int n = 0; n < $channels; ++n)
        channel[n] = 0;
    for (int group = 0; group < $groups; ++group) {
        double total = 0;
        const int end = ${p}group_start[group + 1];
        for (int n = ${p}group_start[group]; n < end; ++n)
            total += ${p}term_coefficient[n] * shape[${p}term_shape[n]];
        channel[${p}group_channel[group]] +=
            total * chebyshev[0][${p}group_degree[group]];
    }
}
