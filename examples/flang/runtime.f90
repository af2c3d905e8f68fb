! Bodies for four functions of Flang's run time, for arrays of rank 1.

function sum4(x, file, line, dim, mask) result(s) bind(c, name='_FortranASumInteger4')
  integer :: x(:), file, mask, s, i
  integer, value :: line, dim
  s = 0
  do i = 1, size(x)
    s = s + x(i)
  end do
end function

function maxval4(x, file, line, dim, mask) result(s) bind(c, name='_FortranAMaxvalInteger4')
  integer :: x(:), file, mask, s, i
  integer, value :: line, dim
  s = -huge(s) - 1
  do i = 1, size(x)
    s = max(s, x(i))
  end do
end function

function dot4(x, y, file, line) result(s) bind(c, name='_FortranADotProductInteger4')
  integer :: x(:), y(:), file, s, i
  integer, value :: line
  s = 0
  do i = 1, size(x)
    s = s + x(i) * y(i)
  end do
end function

function count4(m, file, line, dim) result(s) bind(c, name='_FortranACount')
  logical :: m(:)
  integer :: file, i
  integer, value :: line, dim
  integer(8) :: s
  s = 0
  do i = 1, size(m)
    if (m(i)) s = s + 1
  end do
end function
