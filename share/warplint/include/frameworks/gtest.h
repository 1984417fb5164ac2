// GoogleTest. In a library of headers, only the tests instantiate the kernels.
#pragma once
#pragma clang system_header
#include "warplint_checks.h"
#include <string>
#include <tuple>
#include <vector>

namespace testing {
struct AssertionResult {
  template <class _Tp> AssertionResult &operator<<(const _Tp &);
  operator bool() const;
};
AssertionResult AssertionSuccess(), AssertionFailure();

class Test {
public:
  virtual ~Test() {}
  virtual void SetUp() {}
  virtual void TearDown() {}
};
template <class _Tp> struct WithParamInterface {
  using ParamType = _Tp;
  static const _Tp &GetParam();
};
template <class _Tp> class TestWithParam : public Test, public WithParamInterface<_Tp> {};
template <class...> struct Types {};
template <class _Tp> _Tp __first_type(_Tp *);
template <class _First, class... _Rest> _First __first_type(Types<_First, _Rest...> *);
void InitGoogleTest(int *, char **);
} // namespace testing
int RUN_ALL_TESTS();

// Making the object instantiates the virtual methods of its fixture.
#define TEST_F(fixture, name) \
  struct fixture##_##name##_Test : fixture { \
    void TestBody(); \
    static void *__make() { return new fixture##_##name##_Test; } \
  }; \
  void fixture##_##name##_Test::TestBody()
#define TEST_P TEST_F
#define TEST(suite, name) void suite##_##name##_Test()
// Only the first type is tried.
#define TYPED_TEST_SUITE(fixture, types, ...) \
  using fixture##_Type = decltype(::testing::__first_type(static_cast<types *>(nullptr)))
#define TYPED_TEST_CASE TYPED_TEST_SUITE
#define TYPED_TEST(fixture, name) \
  template <class TypeParam> struct fixture##_##name##_Test : fixture<TypeParam> { \
    using TestFixture = fixture<TypeParam>; \
    virtual void TestBody(); \
  }; \
  void *fixture##_##name##_Make() { return new fixture##_##name##_Test<fixture##_Type>; } \
  template <class TypeParam> void fixture##_##name##_Test<TypeParam>::TestBody()
#define INSTANTIATE_TEST_SUITE_P(...)
#define INSTANTIATE_TEST_CASE_P(...)
#define SCOPED_TRACE(...)

#define GTEST_SKIP() __WARPLINT_FAIL
#define FAIL() __WARPLINT_FAIL
#define ASSERT_TRUE __WARPLINT_CHECK
#define ASSERT_FALSE(...) __WARPLINT_CHECK(!(__VA_ARGS__))
#define ASSERT_EQ(a, b) __WARPLINT_CHECK((a) == (b))
#define ASSERT_NE(a, b) __WARPLINT_CHECK((a) != (b))
#define ASSERT_LT(a, b) __WARPLINT_CHECK((a) < (b))
#define ASSERT_LE(a, b) __WARPLINT_CHECK((a) <= (b))
#define ASSERT_GT(a, b) __WARPLINT_CHECK((a) > (b))
#define ASSERT_GE(a, b) __WARPLINT_CHECK((a) >= (b))
#define ASSERT_NEAR(a, b, error) EXPECT_EQ(a, b)
#define ASSERT_FLOAT_EQ EXPECT_EQ
#define ASSERT_DOUBLE_EQ EXPECT_EQ
#define ASSERT_NO_THROW(...) __VA_ARGS__
// The test goes on after these.
#define EXPECT_TRUE(...) (void)(__VA_ARGS__), ::__warplint::__message() << ""
#define EXPECT_FALSE EXPECT_TRUE
#define EXPECT_EQ(a, b) (void)(a), EXPECT_TRUE(b)
#define EXPECT_NE EXPECT_EQ
#define EXPECT_LT EXPECT_EQ
#define EXPECT_LE EXPECT_EQ
#define EXPECT_GT EXPECT_EQ
#define EXPECT_GE EXPECT_EQ
#define EXPECT_NEAR ASSERT_NEAR
#define EXPECT_FLOAT_EQ EXPECT_EQ
#define EXPECT_DOUBLE_EQ EXPECT_EQ
#define EXPECT_NO_THROW ASSERT_NO_THROW
