import java.math.*;
import java.nio.charset.Charset;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.regex.*;

/** Locales, charsets, formats, calendars, regular expressions and big numbers. */
public class TextAndTime {
    static void show(Object... findings) { System.out.println(Arrays.deepToString(findings)); }

    public static void main(String[] args) throws Exception {
        ZonedDateTime moment = ZonedDateTime.of(2024, 3, 31, 2, 30, 0, 0, ZoneId.of("Europe/Paris"));
        show(moment, moment.withZoneSameInstant(ZoneId.of("Asia/Kolkata")), Period.between(LocalDate.EPOCH, moment.toLocalDate()), Duration.parse("PT100M"));
        show(Locale.getDefault(), Charset.defaultCharset(), ZoneId.systemDefault(), Instant.now().getEpochSecond() - System.currentTimeMillis() / 1000 <= 0);
        for (Locale locale : List.of(Locale.GERMANY, Locale.CHINA)) {
            show(String.format(locale, "%,.2f %tB %10.3e", 1234567.891, moment, Math.PI), NumberFormat.getCurrencyInstance(locale).format(9.995),
                DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL).withLocale(locale).format(moment));
        }
        show("TITLE".toLowerCase(new Locale("tr")), "straße".toUpperCase(), Normalizer.normalize("ﬁé", Normalizer.Form.NFKD).length(), Collator.getInstance(Locale.US).compare("é", "f"));
        show(new SimpleDateFormat("yyyy-MM-dd HH:mm XXX").parse("1969-07-20 20:17 Z").getTime(), MessageFormat.format("{0,choice,0#none|1<{0,number,integer} files}", 2.25));
        for (String name : List.of("UTF-8", "UTF-16", "ISO-8859-1", "GBK", "Shift_JIS", "windows-1252", "IBM037")) {
            byte[] bytes = "a€中😀".getBytes(name);
            show(name, HexFormat.of().formatHex(bytes), new String(bytes, name));
        }
        Matcher matcher = Pattern.compile("(?<word>\\p{L}+)(?=\\s\\d)", Pattern.CASE_INSENSITIVE).matcher("héllo 1 wörld 2 end");
        show(matcher.replaceAll("<${word}>"), new Scanner("3.5 x\n7").useLocale(Locale.US).nextDouble(), "a,,b,".split(",", -1));
        BigInteger mersenne = BigInteger.TWO.pow(521).subtract(BigInteger.ONE);
        show(BigInteger.TEN.modPow(mersenne.shiftRight(1), mersenne).bitCount(), mersenne.pow(9).divide(mersenne.sqrt()).toString(36).hashCode(),
            BigDecimal.valueOf(2).sqrt(MathContext.DECIMAL128), new BigDecimal(0.1), new BigDecimal("2.5").setScale(0, RoundingMode.HALF_EVEN));
        show(new Random(42).nextGaussian(), new SplittableRandom(42).nextLong(), java.util.random.RandomGeneratorFactory.of("L64X128MixRandom").create(42).nextInt());
    }
}
