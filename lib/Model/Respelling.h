// What the command writes into the text that Clang is given, and the front end
// reads back.

#ifndef WARPLINT_MODEL_RESPELLING_H
#define WARPLINT_MODEL_RESPELLING_H

namespace warplint {

/// Stands for the "%" of a register in inline PTX.
constexpr char HiddenRegisterSign = '`';

} // namespace warplint

#endif
