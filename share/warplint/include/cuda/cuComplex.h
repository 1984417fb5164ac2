// Complex numbers as pairs.
#pragma once
#pragma clang force_cuda_host_device begin

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __WARPLINT_COMPLEX(type, real, suffix) \
  constexpr type make_##type(real __x, real __y) { return {__x, __y}; } \
  real cuCreal##suffix(type), cuCimag##suffix(type), cuCabs##suffix(type); \
  type cuConj##suffix(type), cuCadd##suffix(type, type), cuCsub##suffix(type, type), \
      cuCmul##suffix(type, type), cuCdiv##suffix(type, type), cuCfma##suffix(type, type, type)
__WARPLINT_COMPLEX(cuFloatComplex, float, f);
__WARPLINT_COMPLEX(cuDoubleComplex, double, );
cuComplex make_cuComplex(float, float), cuComplexDoubleToFloat(cuDoubleComplex);
cuDoubleComplex cuComplexFloatToDouble(cuComplex);

#pragma clang force_cuda_host_device end
