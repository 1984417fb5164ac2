// cuBLAS and cuBLASLt.
#pragma once
#include "cuComplex.h"
#include "cuda_bf16.h"
#pragma clang force_cuda_host_device begin

#define CUBLAS_API_H_
#define CUBLAS_VERSION 120804
#define CUBLAS_VER_MAJOR 12
typedef struct cublasContext *cublasHandle_t;
typedef struct cublasLtContext *cublasLtHandle_t;
typedef struct {
  long __state;
} cublasLtMatmulDescOpaque_t, cublasLtMatrixLayoutOpaque_t, cublasLtMatmulPreferenceOpaque_t,
    cublasLtMatmulAlgo_t;
typedef cublasLtMatmulDescOpaque_t *cublasLtMatmulDesc_t, *cublasLtMatrixLayout_t,
    *cublasLtMatmulPreference_t;
typedef cudaDataType cublasDataType_t;
enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED,
  CUBLAS_STATUS_INVALID_VALUE,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR,
  CUBLAS_STATUS_EXECUTION_FAILED,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasFillMode_t { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL };
enum cublasDiagType_t { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT };
enum cublasSideMode_t { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasMath_t {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
};
enum cublasGemmAlgo_t {
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_ALGO0,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99
};
enum cublasComputeType_t {
  CUBLAS_COMPUTE_16F,
  CUBLAS_COMPUTE_32F,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_32I
};
enum cublasLtEpilogue_t {
  CUBLASLT_EPILOGUE_DEFAULT = 1,
  CUBLASLT_EPILOGUE_RELU,
  CUBLASLT_EPILOGUE_BIAS,
  CUBLASLT_EPILOGUE_RELU_BIAS,
  CUBLASLT_EPILOGUE_RELU_AUX,
  CUBLASLT_EPILOGUE_RELU_AUX_BIAS,
  CUBLASLT_EPILOGUE_DRELU,
  CUBLASLT_EPILOGUE_DRELU_BGRAD,
  CUBLASLT_EPILOGUE_GELU,
  CUBLASLT_EPILOGUE_GELU_BIAS,
  CUBLASLT_EPILOGUE_GELU_AUX,
  CUBLASLT_EPILOGUE_GELU_AUX_BIAS,
  CUBLASLT_EPILOGUE_DGELU,
  CUBLASLT_EPILOGUE_DGELU_BGRAD,
  CUBLASLT_EPILOGUE_BGRADA,
  CUBLASLT_EPILOGUE_BGRADB
};
enum {
  CUBLASLT_MATMUL_DESC_TRANSA,
  CUBLASLT_MATMUL_DESC_TRANSB,
  CUBLASLT_MATMUL_DESC_SCALE_TYPE,
  CUBLASLT_MATMUL_DESC_POINTER_MODE,
  CUBLASLT_MATMUL_DESC_EPILOGUE,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
  CUBLASLT_MATMUL_DESC_BIAS_POINTER,
  CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE,
  CUBLASLT_MATMUL_DESC_A_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_C_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_D_SCALE_POINTER,
  CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
  CUBLASLT_MATRIX_LAYOUT_ORDER,
  CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
  CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET
};
struct cublasLtMatmulHeuristicResult_t {
  cublasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  cublasStatus_t state;
  float wavesCount;
};

const char *cublasGetStatusString(cublasStatus_t), *cublasGetStatusName(cublasStatus_t);
typedef cublasStatus_t __cublas_function(...);
__cublas_function cublasCreate, cublasCreate_v2, cublasDestroy, cublasDestroy_v2, cublasGetVersion,
    cublasSetStream, cublasGetStream, cublasSetMathMode, cublasGetMathMode, cublasSetPointerMode,
    cublasGetPointerMode, cublasSetWorkspace, cublasSetVector, cublasGetVector, cublasSetMatrix,
    cublasGetMatrix, cublasGemmEx, cublasSgemmEx, cublasGemmBatchedEx, cublasGemmStridedBatchedEx,
    cublasHgemm, cublasHgemmBatched, cublasHgemmStridedBatched, cublasDotEx, cublasIsamax,
    cublasIdamax, cublasIsamin, cublasIdamin;
#define __WARPLINT_BLAS(name) \
  __cublas_function cublasS##name, cublasD##name, cublasC##name, cublasZ##name
__WARPLINT_BLAS(asum);
__WARPLINT_BLAS(axpy);
__WARPLINT_BLAS(copy);
__WARPLINT_BLAS(dot);
__WARPLINT_BLAS(nrm2);
__WARPLINT_BLAS(scal);
__WARPLINT_BLAS(swap);
__WARPLINT_BLAS(gemv);
__WARPLINT_BLAS(ger);
__WARPLINT_BLAS(geam);
__WARPLINT_BLAS(gemm);
__WARPLINT_BLAS(gemmBatched);
__WARPLINT_BLAS(gemmStridedBatched);
__WARPLINT_BLAS(syrk);
__WARPLINT_BLAS(trsm);
__WARPLINT_BLAS(trsmBatched);
__WARPLINT_BLAS(getrfBatched);
__WARPLINT_BLAS(getriBatched);
__cublas_function cublasLtCreate, cublasLtDestroy, cublasLtMatmul, cublasLtMatmulAlgoGetHeuristic,
    cublasLtMatmulDescCreate, cublasLtMatmulDescInit, cublasLtMatmulDescDestroy,
    cublasLtMatmulDescSetAttribute, cublasLtMatrixLayoutCreate, cublasLtMatrixLayoutInit,
    cublasLtMatrixLayoutDestroy, cublasLtMatrixLayoutSetAttribute, cublasLtMatmulPreferenceCreate,
    cublasLtMatmulPreferenceInit, cublasLtMatmulPreferenceDestroy,
    cublasLtMatmulPreferenceSetAttribute;

#pragma clang force_cuda_host_device end
