// Each rank sends much to the rank half the world away and little to the next,
// then prints the hardware threads that it may run on. See mpi-trial.sh.
#define _GNU_SOURCE
#include <mpi.h>
#include <sched.h>
#include <stdio.h>

enum { MUCH = 1 << 20, LITTLE = 1 << 10 };

static void shift(int rank, int size, int by, int bytes) {
	static char data[MUCH];
	MPI_Sendrecv_replace(data, bytes, MPI_BYTE, (rank + by) % size, 0, (rank + size - by) % size, 0,
			     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
	int rank, size;
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &size);
	shift(rank, size, size / 2, MUCH);
	shift(rank, size, 1, LITTLE);

	cpu_set_t allowed;
	if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
		MPI_Abort(MPI_COMM_WORLD, 1);
	for (int thread = 0; thread < CPU_SETSIZE; thread++)
		if (CPU_ISSET(thread, &allowed))
			printf("%d %d\n", rank, thread);
	return MPI_Finalize();
}
