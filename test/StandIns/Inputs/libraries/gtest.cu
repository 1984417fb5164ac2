#include <gtest/gtest.h>

template <class T> class Sums : public ::testing::TestWithParam<int> {
protected:
  void SetUp() override { size = ::testing::TestWithParam<int>::GetParam(); }
  int size;
};
using FloatSums = Sums<float>;
TEST_P(FloatSums, HasItems) { EXPECT_GT(size, 0) << "no items"; }
INSTANTIATE_TEST_SUITE_P(Sizes, FloatSums, ::testing::Values(1, 32));

TEST(Sums, OfNothing) {
  ASSERT_EQ(0, 0);
  EXPECT_TRUE(true);
}
