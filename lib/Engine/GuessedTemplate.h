// One report for a template from those of its guessed instantiations.

#ifndef WARPLINT_ENGINE_GUESSEDTEMPLATE_H
#define WARPLINT_ENGINE_GUESSEDTEMPLATE_H

#include "IR/IR.h"
#include "Model/Finding.h"
#include <set>

namespace warplint {

class GuessedTemplate {
public:
  void addInstance(ir::GuessSet Guesses, UnitReport Report);
  /// An instantiation has an access there, or a call on that line.
  void addAccess(const Location &Where) {
    Typed.emplace(Where.File, Where.Line, Where.Column);
  }
  void addCall(const Location &Where) {
    Typed.emplace(Where.File, Where.Line, 0);
  }
  /// Takes the report on the template as it is written.
  void setPattern(UnitReport Report) { Pattern = std::move(Report); }

  /// Warns of the faults that every guess shows. Only what holds for the
  /// template as it is written counts as proved. Where is the template's place.
  UnitReport finish(const Location &Where, const CheckSelection &Selection);

private:
  void keepCommonFindings(UnitReport &Merged) const;
  void addPattern(UnitReport &Merged) const;

  std::vector<ir::GuessSet> GuessesOf;
  std::vector<UnitReport> Instances;
  UnitReport Pattern;
  /// The column is 0 for a whole line.
  std::set<std::tuple<std::string, unsigned, unsigned>> Typed;
};

} // namespace warplint

#endif
