// The handles and statuses of cuFFT, cuSPARSE, cuSOLVER, cuDNN, NCCL and NVTX.
#pragma once
#include "cublas_v2.h"
#pragma clang force_cuda_host_device begin

#define NCCL_MAJOR 2
#define NCCL_MINOR 25

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
typedef enum cufftResult_t { CUFFT_SUCCESS } cufftResult;
enum cufftType { CUFFT_R2C, CUFFT_C2R, CUFFT_C2C, CUFFT_D2Z, CUFFT_Z2D, CUFFT_Z2Z };
enum { CUFFT_FORWARD = -1, CUFFT_INVERSE = 1 };
typedef cufftResult __cufft_function(...);
__cufft_function cufftCreate, cufftDestroy, cufftSetStream, cufftPlan1d, cufftPlan2d, cufftPlan3d,
    cufftPlanMany, cufftMakePlan1d, cufftMakePlan2d, cufftExecC2C, cufftExecR2C, cufftExecC2R,
    cufftExecZ2Z, cufftExecD2Z, cufftExecZ2D;

typedef struct cusparseContext *cusparseHandle_t;
typedef struct __sparse_descriptor *cusparseMatDescr_t, *cusparseSpMatDescr_t,
    *cusparseDnMatDescr_t, *cusparseDnVecDescr_t, *cusparseSpGEMMDescr_t, *cusparseSpSVDescr_t,
    *cusparseSpSMDescr_t;
enum cusparseStatus_t { CUSPARSE_STATUS_SUCCESS };
enum cusparseOperation_t { CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE };
enum cusparseIndexBase_t { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE };
enum cusparseIndexType_t { CUSPARSE_INDEX_32I = 2, CUSPARSE_INDEX_64I };
enum cusparseFillMode_t { CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER };
enum cusparseDiagType_t { CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT };
enum cusparseOrder_t { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW };
enum { CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_SPMV_ALG_DEFAULT = 0, CUSPARSE_SPMM_ALG_DEFAULT = 0 };
const char *cusparseGetErrorString(cusparseStatus_t);
typedef cusparseStatus_t __cusparse_function(...);
__cusparse_function cusparseCreate, cusparseDestroy, cusparseSetStream, cusparseCreateMatDescr,
    cusparseDestroyMatDescr, cusparseSetMatType, cusparseSetMatIndexBase, cusparseCreateCsr,
    cusparseCreateCoo, cusparseCreateDnMat, cusparseCreateDnVec, cusparseDestroySpMat,
    cusparseDestroyDnMat, cusparseDestroyDnVec, cusparseSpMatGetSize, cusparseCsrSetPointers,
    cusparseSpMV, cusparseSpMV_bufferSize, cusparseSpMM, cusparseSpMM_bufferSize;

typedef struct cusolverDnContext *cusolverDnHandle_t;
enum cusolverStatus_t { CUSOLVER_STATUS_SUCCESS };
cusolverStatus_t cusolverDnCreate(...), cusolverDnDestroy(...), cusolverDnSetStream(...);

typedef struct cudnnContext *cudnnHandle_t;
typedef struct __dnn_descriptor *cudnnTensorDescriptor_t, *cudnnFilterDescriptor_t,
    *cudnnConvolutionDescriptor_t, *cudnnActivationDescriptor_t, *cudnnPoolingDescriptor_t;
enum cudnnStatus_t { CUDNN_STATUS_SUCCESS };
enum cudnnDataType_t {
  CUDNN_DATA_FLOAT,
  CUDNN_DATA_DOUBLE,
  CUDNN_DATA_HALF,
  CUDNN_DATA_INT8,
  CUDNN_DATA_INT32,
  CUDNN_DATA_BFLOAT16 = 9
};
enum cudnnTensorFormat_t { CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NHWC };
const char *cudnnGetErrorString(cudnnStatus_t);
typedef cudnnStatus_t __cudnn_function(...);
__cudnn_function cudnnCreate, cudnnDestroy, cudnnSetStream, cudnnCreateTensorDescriptor,
    cudnnDestroyTensorDescriptor, cudnnSetTensor4dDescriptor, cudnnSetTensorNdDescriptor;

typedef struct ncclComm *ncclComm_t;
struct ncclUniqueId {
  char internal[128];
};
enum ncclResult_t { ncclSuccess };
enum ncclRedOp_t { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg };
enum ncclDataType_t {
  ncclInt8,
  ncclChar = 0,
  ncclUint8,
  ncclInt32,
  ncclInt = 2,
  ncclUint32,
  ncclInt64,
  ncclUint64,
  ncclFloat16,
  ncclHalf = 6,
  ncclFloat32,
  ncclFloat = 7,
  ncclFloat64,
  ncclDouble = 8,
  ncclBfloat16
};
const char *ncclGetErrorString(ncclResult_t);
typedef ncclResult_t __nccl_function(...);
__nccl_function ncclGetUniqueId, ncclCommInitRank, ncclCommInitAll, ncclCommDestroy,
    ncclCommFinalize, ncclGroupStart, ncclGroupEnd, ncclAllReduce, ncclAllGather, ncclReduce,
    ncclReduceScatter, ncclBroadcast, ncclSend, ncclRecv;

__int_function nvtxRangePush, nvtxRangePushA, nvtxRangePop, nvtxMark, nvtxMarkA,
    nvtxNameCudaStreamA, nvtxNameCudaEventA;

#pragma clang force_cuda_host_device end
