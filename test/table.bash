# Reading and spoiling the tables of a text stream on stdin, by the names of their columns.

# each TABLE PROGRAM: runs an awk program on the table's rows, where c["depth"] is a field's number.
each() {
    awk -v table="$1" '$1 == "table" && $2 == table {
        for (i = 3; i <= NF; i++) { split($i, part, ":"); c[part[1]] = i - 1 } }
        $1 != table { next } '"$2"
}

# column TABLE NAME: prints a column.
column() {
    each "$1" "{ print \$c[\"$2\"] }"
}

# edit TABLE PROGRAM: as each, but prints the whole stream.
edit() {
    awk -v table="$1" '$1 == "table" && $2 == table {
        for (i = 3; i <= NF; i++) { split($i, part, ":"); c[part[1]] = i - 1 } }
        $1 != table { print; next } '"$2"' { print }'
}
