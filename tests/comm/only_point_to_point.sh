#!/bin/sh
# Fails if the library $2, as listed by the nm program $1, calls one of MPI's collectives that move
# data, or a call that spins while it waits.
set -eu

calls=$("$1" --undefined-only "$2" | grep -o 'MPI_.*' | sort -u)
if ! echo "$calls" | grep -qx MPI_Isend; then
    echo "$2 shows no MPI_Isend, so its calls cannot be judged"
    exit 1
fi

collectives='bcast|gather|scatter|reduce|alltoall|scan|barrier'
spinning='^MPI_(wait.*|[bsr]?send(recv.*)?|m?recv|m?probe|comm_dup|comm_split.*)(_c)?$'
if echo "$calls" | grep -Ei "$collectives|$spinning"; then
    echo "comm/ must be written on non-blocking point-to-point calls"
    exit 1
fi
