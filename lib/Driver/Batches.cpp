#include "Driver/Batches.h"
#include "Scan/LeadingIncludes.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {
namespace {

/// By then the headers' share of the cost is small.
constexpr size_t MaxBatchSize = 16;

/// The includes as far as the first of the project's own. The libraries' alone
/// are too quick to parse to be worth sharing.
ArrayRef<std::string> throughFirstQuoted(ArrayRef<std::string> Includes) {
  const auto *Quoted =
      find_if(Includes, [](StringRef Name) { return Name.starts_with("\""); });
  return Includes.take_front(
      Quoted == Includes.end() ? 0 : Quoted - Includes.begin() + 1);
}

Batch join(ArrayRef<Batch> Singles) {
  Batch Joined{{}, Singles.front().Includes};
  std::vector<std::string> &Common = Joined.Includes;
  for (const Batch &Each : Singles) {
    append_range(Joined.Tasks, Each.Tasks);
    Common.erase(mismatch(Common, Each.Includes).first, Common.end());
  }
  return Joined;
}

size_t bytesOf(const Batch &Counted) {
  size_t Bytes = 0;
  for (const Task *Each : Counted.Tasks)
    Bytes += Each->Planned->Bytes;
  return Bytes;
}

} // namespace

std::vector<Batch> formBatches(SourceStore &Store, ArrayRef<Task> Tasks,
                               unsigned Jobs) {
  using Likeness = std::tuple<StringRef, std::string, std::vector<std::string>>;
  std::map<Likeness, std::vector<Batch>> Alike;
  std::vector<Batch> Batches;
  for (const Task &Each : Tasks) {
    const Unit &Parsed = *Each.Planned;
    Batch Single{{&Each}, leadingIncludes(Store.get(Parsed.Path).text())};
    if (auto Shared = throughFirstQuoted(Single.Includes); Shared.empty())
      Batches.push_back(std::move(Single));
    else
      Alike[{sys::path::parent_path(Parsed.Path), Parsed.Flags.fingerprint(),
             Shared.vec()}]
          .push_back(Single);
  }

  // With few units for each job, waiting in line costs more than it saves.
  size_t Smallest = Tasks.size() / Jobs > 2 ? 3 : 1;
  for (ArrayRef<Batch> Rest : make_second_range(Alike)) {
    // Like files cost alike, so all jobs take their part of each kind.
    size_t Limit = std::clamp<size_t>(divideCeil(Rest.size(), Jobs), Smallest,
                                      MaxBatchSize);
    while (!Rest.empty()) {
      size_t Size = divideCeil(Rest.size(), divideCeil(Rest.size(), Limit));
      Batches.push_back(join(Rest.take_front(Size)));
      Rest = Rest.drop_front(Size);
    }
  }
  sort(Batches,
       [](const Batch &A, const Batch &B) { return bytesOf(A) > bytesOf(B); });
  return Batches;
}

} // namespace warplint
