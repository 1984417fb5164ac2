#include "Support/Cache.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace warplint {

/// Room for some tens of thousands of files' results.
constexpr uint64_t MaxBytes = uint64_t(256) << 20;
constexpr std::chrono::hours MaxIdleTime(30 * 24);
/// Pruning looks at every entry, which a run on one file should seldom pay for.
constexpr std::chrono::minutes PruneInterval(1);

static std::string checksumOf(StringRef Value) {
  return utohexstr(xxh3_64bits(Value));
}

Cache::Cache(StringRef Top) {
  if (!Top.empty())
    Folder = joinPath(Top, "entries");
}

std::string Cache::defaultFolder() {
  SmallString<128> Top;
  return sys::path::cache_directory(Top) && sys::path::is_absolute(Top)
             ? joinPath(Top, "warplint")
             : "";
}

std::string Cache::pathOf(StringRef Key) const {
  // pruneCache touches only names that begin so.
  return joinPath(Folder, "llvmcache-" + toHex(BLAKE3::hash<16>(
                                             arrayRefFromStringRef(Key))));
}

std::optional<std::string> Cache::load(StringRef Key) const {
  if (Folder.empty() || !sys::fs::is_regular_file(pathOf(Key)))
    return std::nullopt;
  std::string Entry =
      expectedToOptional(readWholeFile(pathOf(Key))).value_or("");
  auto [Checksum, Value] = StringRef(Entry).split('\n');
  if (Checksum != checksumOf(Value))
    return std::nullopt;
  return Value.str();
}

void Cache::store(StringRef Key, StringRef Value) {
  if (Folder.empty() || sys::fs::create_directories(Folder))
    return;
  consumeError(
      replaceFile(pathOf(Key), (checksumOf(Value) + "\n" + Value).str()));
  HasGrown = true;
}

void Cache::prune() const {
  if (!HasGrown)
    return;
  CachePruningPolicy Policy;
  Policy.Interval = PruneInterval;
  Policy.Expiration = MaxIdleTime;
  Policy.MaxSizeBytes = MaxBytes;
  Policy.MaxSizePercentageOfAvailableSpace = 0;
  pruneCache(Folder, Policy);
}

} // namespace warplint
