  ! Each channel's Chebyshev series. A lane's terms share their degree in the first coordinate,
  ! and the eight lanes of a band are summed side by side.
  pure subroutine ${p}series(coordinate, channel)
    real(dp), intent(in) :: coordinate(0:$coordinates - 1)
    real(dp), intent(out) :: channel(0:$channels - 1)
    real(dp) :: chebyshev(0:$coordinates - 1, 0:$degree), shapes(0:$shapes - 1), total(0:7)
    integer :: n, band, lane

    chebyshev(:, 0) = 1
    chebyshev(:, 1) = coordinate
    do n = 2, $degree
      chebyshev(:, n) = 2 * coordinate * chebyshev(:, n - 1) - chebyshev(:, n - 2)
    end do
    shapes = $product
    channel = 0
    do band = 0, $bands - 1
      total = 0
      do n = ${p}band_start(band), ${p}band_start(band + 1) - 1
        !GCC$$ unroll 8
        do lane = 0, 7
          total(lane) = total(lane) &
            + ${p}coefficient(8 * n + lane) * shapes(${p}row_shape(n))
        end do
      end do
      do lane = 0, 7
        n = ${p}lane_channel(8 * band + lane)
        channel(n) = channel(n) &
          + total(lane) * chebyshev(0, ${p}lane_degree(8 * band + lane))
      end do
    end do
  end subroutine ${p}series
