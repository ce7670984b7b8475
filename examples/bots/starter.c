/* A bot for inarow. Try it with:
 *
 *     cc -o starter starter.c
 *     inarow play --o bot:./starter
 */

#include <stdio.h>
#include <string.h>

/* The index of the cell in which to put `mark`, which is 'X' or 'O'.
 * `cells` holds 'X', 'O' or '.' for each cell, row by row and layer by layer. */
static int choose(const char *cells, char mark) {
    /* Make this better: win if you can, and otherwise block. */
    (void)mark;
    return (int)strcspn(cells, ".");
}

int main(void) {
    char board[32], mark, diagram[1024], cells[1024];
    long milliseconds;
    while (scanf("%31s %c %1023s %ld", board, &mark, diagram, &milliseconds) == 4) {
        int count = 0;
        for (const char *c = diagram; *c; c++) {
            if (*c != '/' && *c != '|') cells[count++] = *c;
        }
        cells[count] = '\0';

        int cell = choose(cells, mark);
        int width = (int)strcspn(diagram, "/");
        if (strchr(diagram, '|')) {
            printf("%d\n", cell + 1);
        } else {
            printf("%d,%d\n", cell / width + 1, cell % width + 1);
        }
        fflush(stdout);
    }
    return 0;
}
