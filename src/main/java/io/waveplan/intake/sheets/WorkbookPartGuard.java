package io.waveplan.intake.sheets;

import io.waveplan.intake.input.InputLimits;
import java.io.OutputStream;

/** Takes one unpacked part of a workbook, and refuses it before a parser would hold too much of it. */
final class WorkbookPartGuard extends OutputStream {
    private final boolean xml;
    private final String file;
    private final InputLimits.EntryLimits limits;
    private long sinceTag;

    WorkbookPartGuard(String name, String file, InputLimits.EntryLimits limits) {
        this.xml = name.endsWith(".xml");
        this.file = file;
        this.limits = limits;
    }

    @Override
    public void write(int value) {
        sinceTag = value == '<' ? 0 : sinceTag + 1;
        if (xml && sinceTag > limits.valueLength()) {
            throw limits.valueTooLong(file);
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int at = offset; at < offset + length; at++) {
            write(bytes[at]);
        }
    }
}
