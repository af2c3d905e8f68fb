// EXPECT: wrong
