// One report for a template from those of its guessed instantiations.

#ifndef WARPLINT_ENGINE_GUESSEDTEMPLATE_H
#define WARPLINT_ENGINE_GUESSEDTEMPLATE_H

#include "IR/Guesses.h"
#include "Model/Finding.h"

namespace warplint {

class GuessedTemplate {
public:
  void addInstance(GuessSet Guesses, UnitReport Report);
  /// Takes the report on the template as it is written.
  void setPattern(UnitReport Report) { Pattern = std::move(Report); }

  /// Warns of the faults that every guess shows. Only what holds for the
  /// template as it is written counts as proved. Where is the template's place.
  UnitReport finish(const Location &Where, const CheckSelection &Selection);

private:
  void keepCommonFindings(UnitReport &Merged) const;
  void addPattern(UnitReport &Merged) const;

  std::vector<GuessSet> GuessesOf;
  std::vector<UnitReport> Instances;
  UnitReport Pattern;
};

} // namespace warplint

#endif
