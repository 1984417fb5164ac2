#include "Scan/LeadingIncludes.h"
#include "Scan/Repair.h"
#include "Scan/Tokens.h"
#include "llvm/ADT/ArrayRef.h"

using namespace llvm;

namespace warplint {
namespace {

/// Room for a licence and many includes.
constexpr size_t MaxHeadBytes = 16384;

/// Offsets into the text.
struct Directive {
  size_t Begin, Name, End;
};

std::vector<Directive> findDirectives(StringRef Text) {
  std::string Head = Text.take_front(MaxHeadBytes).str();
  respellForClang(Head);
  std::vector<Token> Tokens = tokenise(Head);
  std::vector<Directive> Found;
  for (ArrayRef<Token> Rest = Tokens; Rest.size() > 2;) {
    size_t Length = Rest.drop_front()
                        .take_while([](const Token &Each) {
                          return Each.InDirective && !Each.StartsDirective;
                        })
                        .size() +
                    1;
    if (!Rest[0].StartsDirective || Length < 3 || Rest[1].Text != "include")
      break;
    StringRef Name = Rest[2].Text, Last = Rest[Length - 1].Text;
    bool IsPlain = Rest[2].Kind == Token::String ? Length == 3
                                                 : Name == "<" && Last == ">";
    if (!IsPlain || Rest[Length - 1].Line != Rest[0].Line ||
        StringRef(Name.begin(), Last.end() - Name.begin()).contains('\\'))
      break;
    Found.push_back({size_t(Rest[0].Text.begin() - Head.data()),
                     size_t(Name.begin() - Head.data()),
                     size_t(Last.end() - Head.data())});
    Rest = Rest.drop_front(Length);
  }
  // The cut may have gone through the last one's line.
  if (!Found.empty() && Text.size() > Head.size() &&
      Head.find('\n', Found.back().End) == std::string::npos)
    Found.pop_back();
  return Found;
}

} // namespace

std::vector<std::string> leadingIncludes(StringRef Text) {
  std::vector<std::string> Names;
  for (const Directive &Each : findDirectives(Text))
    Names.push_back(Text.slice(Each.Name, Each.End).str());
  return Names;
}

std::string blankLeadingIncludes(std::string Text, size_t Count) {
  std::vector<Directive> Found = findDirectives(Text);
  for (const Directive &Each : ArrayRef(Found).take_front(Count))
    Text.replace(Each.Begin, Each.End - Each.Begin, Each.End - Each.Begin, ' ');
  return Text;
}

} // namespace warplint
