// The words of one object in memory, kept in pages that come as they are used.

#ifndef WARPLINT_EXEC_WORDPAGES_H
#define WARPLINT_EXEC_WORDPAGES_H

#include "Exec/Value.h"
#include "llvm/ADT/DenseMap.h"
#include <array>
#include <optional>

namespace warplint {

constexpr unsigned WordBytes = 4;

// Both round down, since an offset may be negative.
inline int64_t wordOf(int64_t Offset) { return Offset >> 2; }
inline unsigned byteInWord(int64_t Offset) { return Offset & (WordBytes - 1); }

/// What an object holds where nothing was written.
enum class Background : uint8_t { Opaque, Data, Inputs, Zero };

struct Word {
  uint32_t Bits = 0;
  /// One bit a byte. The other bytes are as Rest says.
  uint8_t Written = 0;
  uint8_t Marks = 0;
  /// If set, the word stands for unwritten memory somewhere else: Inputs is
  /// that word's key, or for data its array's, and Bits its number. Only a load
  /// knows its type.
  std::optional<Background> Rest;
  UndefinedTag Undefined = 0;
  /// The memory's era when it was written.
  uint32_t Era = 0;
  InputSet Inputs = 0;
};

class WordPages {
public:
  /// Null if its page has not been used.
  const Word *find(int64_t Index) {
    turnTo(Index >> PageBits);
    return Open == Absent ? nullptr : &Pages[Open][Index & (PageWords - 1)];
  }

  Word &operator[](int64_t Index) {
    turnTo(Index >> PageBits);
    if (Open == Absent) {
      PositionOf[OpenNumber] = Open = Pages.size();
      Pages.emplace_back();
    }
    return Pages[Open][Index & (PageWords - 1)];
  }

  void clear() {
    Pages.clear();
    PositionOf.clear();
    Open = Absent;
  }

  /// Calls Visit(Index, Word), in no certain order.
  template <class Visitor> void forEachWord(Visitor Visit) const {
    for (auto [Number, Position] : PositionOf)
      for (int64_t At = 0; At < PageWords; ++At)
        Visit(Number * PageWords + At, Pages[Position][At]);
  }
  template <class Visitor> void forEachWord(Visitor Visit) {
    for (auto [Number, Position] : PositionOf)
      for (int64_t At = 0; At < PageWords; ++At)
        Visit(Number * PageWords + At, Pages[Position][At]);
  }

private:
  static constexpr unsigned PageBits = 4, Absent = ~0u;
  static constexpr int64_t PageWords = 1 << PageBits;

  /// Neighbouring lanes mostly use the same page.
  void turnTo(int64_t Number) {
    if (Number == OpenNumber)
      return;
    auto Found = PositionOf.find(OpenNumber = Number);
    Open = Found == PositionOf.end() ? Absent : Found->second;
  }

  std::vector<std::array<Word, PageWords>> Pages;
  llvm::DenseMap<int64_t, unsigned> PositionOf =
      llvm::DenseMap<int64_t, unsigned>();
  int64_t OpenNumber = 0;
  unsigned Open = Absent;
};

} // namespace warplint

#endif
