// One report for a template from those of its guessed instantiations.

#ifndef WARPLINT_ENGINE_GUESSEDTEMPLATE_H
#define WARPLINT_ENGINE_GUESSEDTEMPLATE_H

#include "IR/Guesses.h"
#include "Model/Finding.h"
#include <set>

namespace warplint {

class GuessedTemplate {
public:
  void addInstance(GuessSet Guesses, UnitReport Report);
  /// An instantiation has code on that line.
  void addLiveLine(const Location &Where) {
    LiveLines.emplace(Where.File, Where.Line);
  }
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
  std::set<std::pair<std::string, unsigned>> LiveLines;
};

} // namespace warplint

#endif
