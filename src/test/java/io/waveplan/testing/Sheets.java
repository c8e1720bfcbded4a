package io.waveplan.testing;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Reads exports back. Workbooks are read by Apache POI, which shares no code with their writer. */
public final class Sheets {

    private Sheets() {}

    public static XSSFWorkbook workbook(byte[] file) {
        return Uncheck.get(() -> new XSSFWorkbook(new ByteArrayInputStream(file)));
    }

    /** The rows of a sheet. A cell is a String, or a Long if it is a number; a formula fails. */
    public static List<List<Object>> rows(Sheet sheet) {
        List<List<Object>> rows = new ArrayList<>();
        sheet.forEach(row -> rows.add(IntStream.range(0, row.getLastCellNum())
                .mapToObj(column -> value(row.getCell(column)))
                .toList()));
        return rows;
    }

    public static List<List<String>> csv(byte[] file) {
        return CsvReader.builder().detectBomHeader(true).ofCsvRecord(new ByteArrayInputStream(file)).stream()
                .map(CsvRecord::getFields)
                .toList();
    }

    /** The cells under a heading. */
    public static <T> List<T> column(List<List<T>> rows, String heading) {
        int column = rows.get(0).indexOf(heading);
        return rows.stream().skip(1).map(row -> row.get(column)).toList();
    }

    private static Object value(Cell cell) {
        if (cell == null) {
            return "";
        }
        return switch (cell.getCellType()) {
            case NUMERIC -> Math.round(cell.getNumericCellValue());
            case STRING, BLANK -> cell.getStringCellValue();
            default -> throw new AssertionError(cell.getAddress() + " is a " + cell.getCellType());
        };
    }
}
