#include "Model/MapPaths.h"

namespace warplint {

void mapPaths(UnitReport &Unit, PathMapper Map) {
  auto Move = [&](Location &Where) { Where.File = Map(Where.File); };
  for (Finding &Found : Unit.Findings) {
    Move(Found.Where);
    for (Note &Step : Found.Notes)
      Move(Step.Where);
    for (Replacement &Edit : Found.Fix)
      Move(Edit.Where);
    if (Found.AssumedEntry)
      Move(*Found.AssumedEntry);
  }
  for (KernelReport &Kernel : Unit.Kernels)
    Move(Kernel.Where);
  for (SiteReport &Site : Unit.Sites)
    Move(Site.Where);
  for (Location &Entry : Unit.KnownEntries)
    Move(Entry);
}

void mapPaths(FileReport &File, PathMapper Map) {
  File.Path = Map(File.Path);
  mapPaths(File.Unit, Map);
}

} // namespace warplint
