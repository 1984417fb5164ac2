// OpenMP and MPI.
#pragma once
#include "c_library.h"
#pragma clang force_cuda_host_device begin

double omp_get_wtime(), MPI_Wtime();
__int_function omp_get_thread_num, omp_get_num_threads, omp_get_max_threads, omp_get_num_procs,
    omp_set_num_threads, omp_set_dynamic;

typedef int MPI_Comm, MPI_Datatype, MPI_Op, MPI_Request, MPI_Info;
struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
};
enum {
  MPI_SUCCESS,
  MPI_COMM_WORLD,
  MPI_COMM_NULL,
  MPI_COMM_TYPE_SHARED,
  MPI_INFO_NULL,
  MPI_REQUEST_NULL,
  MPI_PROC_NULL,
  MPI_ANY_SOURCE,
  MPI_ANY_TAG,
  MPI_BYTE,
  MPI_CHAR,
  MPI_INT,
  MPI_UNSIGNED,
  MPI_LONG,
  MPI_UNSIGNED_LONG,
  MPI_LONG_LONG,
  MPI_LONG_LONG_INT,
  MPI_UNSIGNED_LONG_LONG,
  MPI_INT64_T,
  MPI_UINT64_T,
  MPI_FLOAT,
  MPI_DOUBLE,
  MPI_SUM,
  MPI_PROD,
  MPI_MIN,
  MPI_MAX,
  MPI_MAX_PROCESSOR_NAME = 256,
  MPI_MAX_ERROR_STRING = 256
};
#define MPI_IN_PLACE ((void *)1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
__int_function MPI_Init, MPI_Init_thread, MPI_Finalize, MPI_Abort, MPI_Error_string,
    MPI_Get_processor_name, MPI_Get_count, MPI_Comm_rank, MPI_Comm_size, MPI_Comm_split,
    MPI_Comm_split_type, MPI_Comm_free, MPI_Barrier, MPI_Bcast, MPI_Send, MPI_Recv, MPI_Isend,
    MPI_Irecv, MPI_Sendrecv, MPI_Wait, MPI_Waitall, MPI_Waitany, MPI_Reduce, MPI_Allreduce,
    MPI_Gather, MPI_Gatherv, MPI_Allgather, MPI_Allgatherv, MPI_Scatter, MPI_Scatterv, MPI_Alltoall,
    MPI_Alltoallv;

#pragma clang force_cuda_host_device end
