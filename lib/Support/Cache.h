// A folder of byte strings by key. Whatever goes wrong with it only costs time.

#ifndef WARPLINT_SUPPORT_CACHE_H
#define WARPLINT_SUPPORT_CACHE_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace warplint {

class Cache {
public:
  /// With an empty Top, nothing is kept.
  explicit Cache(llvm::StringRef Top);

  /// Under XDG_CACHE_HOME, or empty if the user has no such place.
  static std::string defaultFolder();

  /// None if it is missing or damaged.
  std::optional<std::string> load(llvm::StringRef Key) const;

  /// Atomic, so that concurrent runs and a killed one do no harm.
  void store(llvm::StringRef Key, llvm::StringRef Value);

  /// Removes the oldest entries if the folder has grown too large.
  void prune() const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
  bool HasGrown = false;
};

} // namespace warplint

#endif
