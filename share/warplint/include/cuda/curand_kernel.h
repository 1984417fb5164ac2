// cuRAND, on the host and the device.
#pragma once
#pragma clang force_cuda_host_device begin

typedef struct curandGenerator_st *curandGenerator_t;
typedef enum curandStatus { CURAND_STATUS_SUCCESS } curandStatus_t;
enum curandRngType_t {
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A,
  CURAND_RNG_PSEUDO_MTGP32,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64
};
typedef curandStatus_t __curand_function(...);
__curand_function curandCreateGenerator, curandCreateGeneratorHost, curandDestroyGenerator,
    curandSetStream, curandSetPseudoRandomGeneratorSeed, curandSetGeneratorOffset,
    curandSetGeneratorOrdering, curandSetQuasiRandomGeneratorDimensions, curandGenerate,
    curandGenerateUniform, curandGenerateUniformDouble, curandGenerateNormal,
    curandGenerateNormalDouble;

typedef struct curandStateXORWOW {
  unsigned __state[12];
} curandStateXORWOW_t, curandState, curandState_t;
typedef struct curandStatePhilox4_32_10 {
  unsigned __state[16];
} curandStatePhilox4_32_10_t;
typedef struct curandStateMRG32k3a {
  unsigned __state[12];
} curandStateMRG32k3a_t;
typedef struct curandStateSobol32 {
  unsigned __state[35];
} curandStateSobol32_t;
typedef struct curandStateSobol64 {
  unsigned __state[70];
} curandStateSobol64_t;
typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];

__void_function curand_init, skipahead, skipahead_sequence;
unsigned curand(void *), curand_poisson(void *, double);
float curand_uniform(void *), curand_normal(void *), curand_log_normal(void *, float, float);
double curand_uniform_double(void *), curand_normal_double(void *),
    curand_log_normal_double(void *, double, double);
uint4 curand4(void *), curand_Philox4x32_10(uint4, uint2);
float2 curand_normal2(void *);
float4 curand_uniform4(void *), curand_normal4(void *);
double2 curand_uniform2_double(void *), curand_normal2_double(void *);

#pragma clang force_cuda_host_device end
