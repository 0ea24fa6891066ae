  ! Each channel's Chebyshev series. A group of terms shares its degree in the first coordinate.
  pure subroutine ${p}series(coordinate, channel)
    real(dp), intent(in) :: coordinate(0:$coordinates - 1)
    real(dp), intent(out) :: channel(0:$channels - 1)
    real(dp) :: chebyshev(0:$coordinates - 1, 0:$degree), shapes(0:$shapes - 1), total
    integer :: n, group

    chebyshev(:, 0) = 1
    chebyshev(:, 1) = coordinate
    do n = 2, $degree
      chebyshev(:, n) = 2 * coordinate * chebyshev(:, n - 1) - chebyshev(:, n - 2)
    end do
    shapes = $product
    channel = 0
    do group = 0, $groups - 1
      total = 0
      do n = ${p}group_start(group), ${p}group_start(group + 1) - 1
        total = total + ${p}term_coefficient(n) * shapes(${p}term_shape(n))
      end do
      n = ${p}group_channel(group)
      channel(n) = channel(n) + total * chebyshev(0, ${p}group_degree(group))
    end do
  end subroutine ${p}series
