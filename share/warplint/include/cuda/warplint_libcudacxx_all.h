// Any header of libcu++.
#pragma once
#include "../std/assert.h"
#include "../std/std_bit.h"
#include "../std/std_chrono.h"
#include "../std/std_complex.h"
#include "../std/std_optional.h"
#include "warplint_libcudacxx_ptx.h"
