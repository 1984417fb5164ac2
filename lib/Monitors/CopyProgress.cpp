#include "Monitors/CopyProgress.h"

namespace warplint {
using namespace ir;

/// The tensor core keeps the order in which it is given its work, so one
/// thread's commit speaks for the others.
static unsigned keeperOf(unsigned Thread, CopyQueue Queue) {
  return Queue == CopyQueue::TensorOperands || Queue == CopyQueue::TensorResults
             ? 0
             : Thread;
}

void CopyProgress::step(const BlockState &State, const Handover &Step,
                        Timestamp Now) {
  OfThread.resize(State.Threads);
  State.forEachThread(Step.Threads, [&](unsigned Thread) {
    History &Own = OfThread[keeperOf(Thread, Step.Queue)][unsigned(Step.Queue)];
    if (Step.Does == Handover::Commit)
      return Own.Commits.push_back({Now, Step.Instr});
    if (Step.Does == Handover::Attach)
      return Own.Attachments.push_back({Now, Step.Instr, Step.Barrier});
    size_t Groups = Own.Commits.size(), Open = Groups - Own.Waits.size();
    size_t Allowed = Step.Does == Handover::Await
                         ? Step.Count
                         : std::max<size_t>(Open, 1) - 1;
    Own.LastWait = {Now, Step.Instr, unsigned(Allowed)};
    Own.GroupsThen = Groups;
    Own.Waits.resize(Groups - std::min(Open, Allowed), Own.LastWait);
  });
}

llvm::ArrayRef<CopyProgress::Event>
CopyProgress::after(llvm::ArrayRef<Event> Events, Timestamp Time) {
  return {llvm::partition_point(
              Events, [&](const Event &Each) { return Each.Time < Time; }),
          Events.end()};
}

CopyStatus CopyProgress::statusOf(unsigned Thread, CopyQueue Queue,
                                  Timestamp Issued) const {
  if (Thread >= OfThread.size())
    return {};
  const History &Own = OfThread[keeperOf(Thread, Queue)][unsigned(Queue)];
  size_t Group = Own.Commits.size() - after(Own.Commits, Issued).size();
  if (Group < Own.Waits.size())
    return {CopyStatus::Awaited, Own.Waits[Group].Instr, Own.Waits[Group].Time};
  if (llvm::ArrayRef<Event> Told = after(Own.Attachments, Issued);
      !Told.empty())
    return {CopyStatus::OnBarrier, Told[0].Instr, Told[0].Time};
  if (Group == Own.Commits.size())
    return {};
  if (Group >= Own.GroupsThen)
    return {CopyStatus::Committed, Own.Commits[Group].Instr,
            Own.Commits[Group].Time};
  return {CopyStatus::LeftInFlight, Own.LastWait.Instr, Own.LastWait.Time,
          Own.LastWait.Number, unsigned(Own.GroupsThen - Group - 1)};
}

bool CopyProgress::anyPhase(
    unsigned Thread, CopyQueue Queue, Timestamp Issued,
    llvm::function_ref<bool(unsigned, Timestamp)> Test) const {
  if (OfThread.empty())
    return false;
  llvm::ArrayRef<Event> Told = after(
      OfThread[keeperOf(Thread, Queue)][unsigned(Queue)].Attachments, Issued);
  // A bulk copy reports to its own barrier only.
  if (Queue == CopyQueue::BulkLoads)
    Told = Told.take_front();
  return llvm::any_of(
      Told, [&](const Event &Each) { return Test(Each.Number, Each.Time); });
}

} // namespace warplint
