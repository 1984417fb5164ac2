#include "Parse/Losses.h"
#include "Model/Checks.h"
#include "Model/SiteNouns.h"
#include "Project/FileKind.h"
#include "Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {
namespace {

/// Only the file's name, so that a report reads the same from any folder.
std::string describePlace(StringRef File, unsigned Line) {
  return formatv("{0}:{1}", sys::path::filename(File), Line);
}

FunctionSpan spanOf(const std::string &File, const Mark &Marked) {
  return {Marked.Name, File,        Marked.Line,
          Marked.Line, Marked.Line, Marked.Column};
}

class LossFinder {
public:
  LossFinder(ParseContext &Context, const ParseResult &Parsed, bool HasHoles)
      : Context(Context), Parsed(Parsed), HasHoles(HasHoles) {
    for (const FunctionSpan &Function : Parsed.Functions)
      FunctionsIn[Function.File].push_back(&Function);
    for (const ParseError &Error : Parsed.Errors)
      if (!Error.IsDirective)
        ErrorsIn[Error.File].try_emplace(Error.Line, &Error);
  }

  void findInFiles() {
    for (const std::string &Name : Parsed.MissingHeaders)
      // A library's header holds no kernel of the user's.
      if (isNamedAsCuda(Name) && !StringRef(Name).contains('/'))
        addOther("cannot find '" + Name + "'");
    for (const std::string &Path : Parsed.UnreadableFiles)
      addOther("cannot read '" + sys::path::filename(Path) +
               "': " + Context.Space.store().get(Path).problem());
    for (const ParseError &Error : Parsed.Errors)
      if (Error.IsFatal || (!Parsed.Report && &Error == &Parsed.Errors.front()))
        addOther(describeError(Error));
  }

  void findInCode() {
    for (const auto &[File, Lines] : Parsed.Visible.Files) {
      std::set<const FunctionSpan *> WithPrimitives;
      for (const Mark &Marked : Context.Space.store().get(File).outline().Marks)
        if (Parsed.Visible.shows(File, Marked.Line))
          checkMark(File, Marked, WithPrimitives);
      for (const FunctionSpan *Function : FunctionsIn[File])
        checkFunction(*Function, WithPrimitives.count(Function));
    }
  }

  /// There is no telling what a syntax error swallowed. One that follows
  /// another error may only be an effect of what a stand-in lacks, so it counts
  /// only if no device code is left. In a header, there must have been some.
  void findSyntaxError() {
    if (!Losses.empty() || !Parsed.MissingHeaders.empty())
      return;
    ArrayRef<ParseError> Errors = Parsed.Errors;
    if (any_of(Parsed.Functions, [](const FunctionSpan &Function) {
          return Function.IsKernel || Function.IsDevice;
        }))
      Errors = Errors.take_front();
    bool IsHostOnly = none_of(Parsed.Visible.Files, [&](const auto &File) {
      const Outline &Code = Context.Space.store().get(File.first).outline();
      return Code.HasDeviceCode || Code.has(Mark::Launch);
    });
    for (const ParseError &Error : Errors)
      if (Error.IsSyntax && !Error.File.empty() &&
          (!IsHostOnly || &Error == Errors.data() ||
           Error.File == Context.Parsed.Path))
        return addOther(describeError(Error));
  }

  void addOther(const Twine &Cause) {
    Losses.push_back({Loss::Other, {}, Cause.str()});
  }

  std::vector<Loss> Losses;

private:
  void checkMark(const std::string &File, const Mark &Marked,
                 std::set<const FunctionSpan *> &WithPrimitives) {
    bool IsKept = false, IsUsed = Context.Parsed.owns(File);
    for (const FunctionSpan *Holder : FunctionsIn[File]) {
      if (Marked.Line < Holder->FirstLine || Marked.Line > Holder->LastLine)
        continue;
      IsUsed |= Holder->IsReferenced;
      if (Marked.Kind == Mark::Primitive)
        WithPrimitives.insert(Holder);
      IsKept |= Marked.Kind == Mark::Kernel   ? Holder->IsKernel
                : Marked.Kind == Mark::Launch ? Holder->launchesAt(Marked.Line)
                                              : true;
    }
    if (IsKept)
      return;
    FunctionSpan Span = spanOf(File, Marked);
    if (Marked.Kind == Mark::Kernel)
      Losses.push_back({Loss::Kernel, Span, causeOf(Span)});
    else if (Marked.Kind == Mark::Primitive && IsUsed)
      Losses.push_back({Loss::Site, Span, causeOf(Span)});
    else if (Marked.Kind == Mark::Launch && IsUsed)
      addOther("the launch at " + describePlace(File, Marked.Line) +
               " was not understood: " + causeOf(Span));
  }

  void checkFunction(const FunctionSpan &Function, bool HasPrimitives) {
    bool Matters =
        Function.IsKernel ||
        (Function.IsReferenced && (Function.IsDevice || HasPrimitives)) ||
        (HasPrimitives && Context.Parsed.owns(Function.File));
    if (Matters && (Function.HasErrors || errorWithin(Function)))
      Losses.push_back({Function.IsKernel ? Loss::Kernel : Loss::Function,
                        Function, causeOf(Function)});
  }

  const ParseError *errorWithin(const FunctionSpan &Span) {
    const auto &Errors = ErrorsIn[Span.File];
    auto First = Errors.lower_bound(Span.FirstLine);
    return First != Errors.end() && First->first <= Span.LastLine
               ? First->second
               : nullptr;
  }

  /// With no error of its own, code suffers from an earlier one.
  std::string causeOf(const FunctionSpan &Span) {
    if (const ParseError *Own = errorWithin(Span))
      return describeError(*Own);
    if (Parsed.Errors.empty())
      return HasHoles ? "it needs the value of an undeclared constant"
                      : "it is never closed";
    return describeError(likeliestCause(Span));
  }

  /// An error of the function around it, else the nearest above it.
  const ParseError &likeliestCause(const FunctionSpan &Span) {
    for (const FunctionSpan *Holder : FunctionsIn[Span.File])
      if (Holder->holds(Span.File, Span.Line))
        if (const ParseError *Own = errorWithin(*Holder))
          return *Own;
    const auto &InFile = ErrorsIn[Span.File];
    auto After = InFile.upper_bound(Span.FirstLine);
    return After == InFile.begin() ? Parsed.Errors.front()
                                   : *std::prev(After)->second;
  }

  ParseContext &Context;
  const ParseResult &Parsed;
  bool HasHoles;
  StringMap<std::vector<const FunctionSpan *>> FunctionsIn;
  StringMap<std::map<unsigned, const ParseError *>> ErrorsIn;
};

void recordKernel(const Loss &Lost, UnitReport &Report) {
  const FunctionSpan &Span = Lost.Span;
  bool IsListed = false;
  for (KernelReport &Kernel : Report.Kernels)
    if (Span.holds(Kernel.Where.File, Kernel.Where.Line)) {
      Kernel.Problem = "analysed in part: " + Lost.Cause;
      IsListed = true;
    }
  if (!IsListed)
    Report.Kernels.push_back(kernelNotAnalysed(
        {Span.File, Span.Line, Span.Column}, Span.Name, Lost.Cause));
}

} // namespace

std::string describeError(const ParseError &Error) {
  if (Error.File.empty())
    return Error.Message;
  return describePlace(Error.File, Error.Line) + ": " + Error.Message;
}

std::string Loss::describe() const {
  if (Kind == Other)
    return Cause;
  return formatv("{0}'{1}' was not understood: {2}",
                 Kind == Kernel ? "kernel " : "", Span.Name, Cause);
}

KernelReport kernelNotAnalysed(Location Where, std::string Name,
                               const Twine &Cause) {
  return {std::move(Where), std::move(Name), ("not analysed: " + Cause).str()};
}

std::vector<Loss> findLosses(ParseContext &Context, const Configuration &Config,
                             const ParseResult &Parsed) {
  LossFinder Finder(Context, Parsed, !Config.Holes.empty());
  Finder.findInFiles();
  for (const auto &[File, Repaired] : Config.Repairs)
    for (unsigned Line : Repaired.BlankedAt)
      Finder.addOther("the declaration at " + describePlace(File, Line) +
                      " is never closed, and was left out");
  if (Parsed.Report && (!Parsed.Errors.empty() || !Config.Repairs.empty() ||
                        !Config.Holes.empty()))
    Finder.findInCode();
  Finder.findSyntaxError();
  std::vector<Loss> Ordered;
  for (Loss::Class Kind :
       {Loss::Kernel, Loss::Function, Loss::Site, Loss::Other})
    copy_if(Finder.Losses, std::back_inserter(Ordered),
            [&](const Loss &Lost) { return Lost.Kind == Kind; });
  return Ordered;
}

std::string missingHeaderHint(const ParseResult &Parsed, StringRef Cause) {
  if (Parsed.MissingHeaders.empty())
    return "";
  // A library's names and its headers mostly start with its own name.
  std::string Quoted = Cause.split('\'').second.split('\'').first.lower();
  auto Likeness = [&](StringRef Header) {
    std::string Lower = Header.lower();
    size_t Shared = mismatch(Lower, Quoted).first - Lower.begin();
    StringRef Stem = sys::path::stem(Lower);
    return Shared >= 2 ? Shared
                       : Stem.size() > 3 && StringRef(Quoted).contains(Stem);
  };
  StringRef Best =
      *max_element(Parsed.MissingHeaders, [&](StringRef A, StringRef B) {
        return Likeness(A) < Likeness(B);
      });
  size_t Count = Parsed.MissingHeaders.size();
  if (Count == 1 || Likeness(Best) > 0)
    return ("; '" + Best + "' was not found").str();
  return formatv("; {0} headers were not found, which --stats lists", Count);
}

bool isDueToAbsentLibrary(const ParseResult &Parsed, const Loss &Lost) {
  return any_of(Parsed.MissingHeaders, [&](StringRef Header) {
    auto [Library, Rest] = Header.split('/');
    // The toolkit may have what the stand-ins lack of libcu++.
    return !Rest.empty() && Library != "cuda" &&
           StringRef(Lost.Cause).ends_with(("'" + Library + "'").str());
  });
}

void recordUnknownSizes(const ParseResult &Parsed, UnitReport &Report) {
  for (const FunctionSpan &Span : Parsed.Functions) {
    if (Span.Sizes == UnknownSizes::Nowhere)
      continue;
    bool AffectsAll = Span.Sizes == UnknownSizes::Anywhere;
    erase_if(Report.Findings, [&](const Finding &Found) {
      return !Found.IsCertain &&
             (AffectsAll || Found.Check == checkName(CheckId::GlobalRace) ||
              Found.Check == checkName(CheckId::CheckThenSet)) &&
             Span.holds(Found.Where.File, Found.Where.Line);
    });
    for (SiteReport &Site : Report.Sites)
      if (Site.Result != Verdict::Cleared &&
          none_of(Report.Findings,
                  [&](const Finding &Found) {
                    return Found.IsCertain && Found.mentionsLineOf(Site.Where);
                  }) &&
          (AffectsAll || Site.What == GlobalAccessNoun ||
           Site.What == TestNoun) &&
          Span.holds(Site.Where.File, Site.Where.Line)) {
        Site.Result = Verdict::Unconfirmed;
        Site.Why = {Doubt::ParseError,
                    "it needs the size of an undeclared type" +
                        missingHeaderHint(Parsed, "")};
      }
  }
}

void recordLosses(ArrayRef<Loss> Losses, UnitReport &Report) {
  for (const Loss &Lost : Losses) {
    const FunctionSpan &Span = Lost.Span;
    Reason Why{Doubt::ParseError, Lost.Cause};
    for (SiteReport &Site : Report.Sites)
      if (Site.Result != Verdict::Witnessed &&
          Span.holds(Site.Where.File, Site.Where.Line)) {
        Site.Result = Verdict::Unconfirmed;
        Site.Why = Why;
        Site.Cause.reset();
      }
    for (KernelReport &Kernel : Report.Kernels)
      Kernel.CallsUnknown |= is_contained(Kernel.Callees, Span.Name);
    for (Finding &Found : Report.Findings)
      if (Span.holds(Found.Where.File, Found.Where.Line))
        Found.Fix.clear();
    if (Lost.Kind == Loss::Kernel)
      recordKernel(Lost, Report);
    else if (Lost.Kind == Loss::Site)
      Report.Sites.push_back({{Span.File, Span.Line, Span.Column},
                              Span.Name,
                              Verdict::Unconfirmed,
                              Why});
  }
}

} // namespace warplint
