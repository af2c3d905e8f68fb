// Code with a few blocks. It overflows if `ops` is large and `heavy` is set.

int weigh(int ops, int heavy) {
  if (heavy)
    return ops * 100000000;
  return ops % 2 ? 1 : 2;
}
