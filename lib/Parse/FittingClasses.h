// A template's parameter may stand for a class of traits, of arguments or of
// policies. The members that the text asks of it tell which class is meant.

#ifndef WARPLINT_PARSE_FITTINGCLASSES_H
#define WARPLINT_PARSE_FITTINGCLASSES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <set>
#include <string>

namespace clang {
class CXXRecordDecl;
class FunctionDecl;
} // namespace clang

namespace warplint {

using MemberNames = std::set<std::string>;

/// By the name of a dependent type, which mostly stays the same as it is handed
/// from one template to the next.
using AskedMembers = llvm::StringMap<MemberNames>;

void addAskedMembers(const clang::FunctionDecl &Pattern, AskedMembers &Asked);

/// Whether so many of the members tell a class. A template may ask for the
/// others only of one that has them.
inline bool areEnough(size_t Count, const MemberNames &Asked) {
  constexpr size_t MinMembers = 3;
  return Count >= MinMembers && 3 * Count >= 2 * Asked.size();
}

/// The classes, or the texts of class templates, that have the most of these
/// members, if those are enough. Their bases are left out, and those with the
/// fewest other members come first.
std::vector<clang::CXXRecordDecl *>
findFittingClasses(llvm::ArrayRef<clang::CXXRecordDecl *> Classes,
                   const MemberNames &Asked);

/// What a template asks of a parameter that no class of its unit fits.
struct LackedClass {
  /// The template's canonical path.
  std::string File;
  MemberNames Members;
};

} // namespace warplint

#endif
