import java.io.*;
import java.security.*;
import java.sql.*;
import java.util.*;
import java.util.logging.*;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Document;

/** The modules beyond java.base, and the services through which they are found. */
public class PlatformModules {
    static void show(Object... findings) { System.out.println(Arrays.deepToString(findings)); }

    public static void main(String[] args) throws Exception {
        byte[] message = "abc".getBytes();
        for (String algorithm : List.of("MD5", "SHA-256", "SHA-512", "SHA3-256")) {
            show(algorithm, HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(message)));
        }
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "AES"), new GCMParameterSpec(128, new byte[12]));
        show(Base64.getEncoder().encodeToString(cipher.doFinal(message)), cipher.getProvider().getName());

        System.setProperty("java.util.logging.SimpleFormatter.format", "%2$s %4$s: %5$s%n");
        Logger.getLogger("course").warning("the caller is inferred");
        System.getLogger("course").log(System.Logger.Level.INFO, "{0} too", "here");

        Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream("<a x='1'><b>&lt;é</b></a>".getBytes("UTF-8")));
        show(document.getDocumentElement().getAttribute("x"), document.getElementsByTagName("b").item(0).getTextContent());

        try { DriverManager.getConnection("jdbc:none"); } catch (SQLException e) { show(e, e.getSQLState()); }
        show(DriverManager.class.getClassLoader().getName(), ServiceLoader.load(java.nio.file.spi.FileSystemProvider.class).stream().map(p -> p.type().getName()).sorted().toList());

        java.awt.Rectangle box = new java.awt.Rectangle(new java.awt.Point(1, 2), new java.awt.Dimension(3, 4));
        java.awt.image.BufferedImage image = new java.awt.image.BufferedImage(2, 2, java.awt.image.BufferedImage.TYPE_INT_RGB);
        image.setRGB(1, 1, java.awt.Color.ORANGE.darker().getRGB());
        show(box.union(new java.awt.Rectangle(9, 9)), new java.awt.Color(image.getRGB(1, 1)));
    }
}
