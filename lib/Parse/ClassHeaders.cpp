#include "Parse/ClassHeaders.h"
#include "Project/FileKind.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {

/// One with kernels is more likely to use such a class than to define it.
static bool mayDefineClass(SourceStore &Store, StringRef Path) {
  return isHeader(kindOfFile(Path)) && Store.isFile(Path) &&
         !Store.get(Path).outline().has(Mark::Kernel);
}

/// How many of the names the header has, with those beside it that it includes
/// and that may hold a base class.
static size_t countMentions(SourceStore &Store, StringRef Path,
                            const MemberNames &Names) {
  SmallVector<SourceFile *> Parts{&Store.get(Path)};
  for (const Include &Each : Parts.front()->outline().Includes)
    if (std::string Beside = joinPath(sys::path::parent_path(Path),
                                      sys::path::filename(Each.Name));
        mayDefineClass(Store, Beside))
      Parts.push_back(&Store.get(Beside));
  return count_if(Names, [&](StringRef Name) {
    return any_of(Parts, [&](SourceFile *Part) {
      return Part->vocabulary().Mentioned.contains(Name);
    });
  });
}

static std::optional<std::string> headerFor(SourceStore &Store,
                                            const Visibility &Visible,
                                            const LackedClass &Lacked) {
  std::optional<std::string> Best;
  size_t BestCount = 0, BestSize = 0;
  for (const std::string &Name :
       Store.filesIn(sys::path::parent_path(Lacked.File))) {
    const std::string &Path = Store.canonical(Name);
    if (Visible.Files.count(Path) || !mayDefineClass(Store, Path))
      continue;
    size_t Count = countMentions(Store, Path, Lacked.Members),
           Size = Store.get(Path).text().size();
    if (areEnough(Count, Lacked.Members) &&
        (Count > BestCount || (Count == BestCount && Size < BestSize)))
      std::tie(Best, BestCount, BestSize) = std::tuple(Path, Count, Size);
  }
  return Best;
}

std::set<std::string> findClassHeaders(SourceStore &Store,
                                       const ParseResult &Parsed) {
  std::set<std::string> Headers;
  for (const LackedClass &Each : Parsed.LackedClasses)
    if (areEnough(Each.Members.size(), Each.Members))
      if (auto Header = headerFor(Store, Parsed.Visible, Each))
        Headers.insert(std::move(*Header));
  return Headers;
}

} // namespace warplint
