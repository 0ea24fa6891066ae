$arrays

/* Each channel's Chebyshev series. A lane's terms share their degree in the first coordinate,
 * and the eight lanes of a band are summed side by side. */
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
    for (int band = 0; band < $bands; ++band) {
        double sum[8] = {0};
        const int end = ${p}band_start[band + 1];
        for (int row = ${p}band_start[band]; row < end; ++row) {
            const double *c = ${p}coefficient + 8 * row;
            const double s = shape[${p}row_shape[row]];
            sum[0] += c[0] * s; sum[1] += c[1] * s; sum[2] += c[2] * s; sum[3] += c[3] * s;
            sum[4] += c[4] * s; sum[5] += c[5] * s; sum[6] += c[6] * s; sum[7] += c[7] * s;
        }
        for (int lane = 0; lane < 8; ++lane)
            channel[${p}lane_channel[8 * band + lane]] +=
                sum[lane] * chebyshev[0][${p}lane_degree[8 * band + lane]];
    }
}
