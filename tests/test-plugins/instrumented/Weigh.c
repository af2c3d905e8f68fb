// Code with a few blocks. It overflows if `heavy` is set and `ops` is 3 or more.

int weigh(int ops, int heavy) {
  if (heavy)
    return ops * 1000000000;
  return ops % 2 ? 1 : 2;
}
